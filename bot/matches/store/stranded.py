"""The open matches that have lost their channel."""

from bot.matches.model.place import Place
from bot.matches.store.match_columns import place_of
from bot.matches.store.matches import OPEN
from bot.runtime.storage.database import Database

DEADLINE = "stranded"
"""A match has a deadline of this kind for as long as it waits to be carried on."""


async def of_player(database: Database, server_id: int, player_id: int) -> list[int]:
    rows = await database.rows(
        """SELECT m.id FROM deadlines d CROSS JOIN matches m ON m.id = d.subject
           WHERE kind = ? AND server_id = ? AND ? IN (black_id, white_id) AND status = 'playing'""",
        (DEADLINE, server_id, player_id),
    )
    return [match_id for (match_id,) in rows]


async def places_in_use(database: Database) -> list[Place]:
    rows = await database.long_read(
        f"SELECT server_id, channel_id, parent_id, private FROM matches WHERE {OPEN}"
    )
    return [place_of(row) for row in rows]
