"""The open matches that have lost their channel."""

from bot.matches.model.place import Place
from bot.matches.model.stranded import LostChannel
from bot.matches.store.match_columns import place_of
from bot.matches.store.matches import OPEN
from bot.runtime.storage.database import Database, Transaction


async def load(database: Database, match_id: int) -> LostChannel | None:
    row = await database.row("SELECT * FROM stranded WHERE match_id = ?", (match_id,))
    return LostChannel(row[1], bool(row[2]), row[3], row[4]) if row else None


def save(tx: Transaction, match_id: int, lost: LostChannel | None) -> None:
    if lost is None:
        tx.queue("DELETE FROM stranded WHERE match_id = ?", (match_id,))
    else:
        tx.queue("INSERT OR REPLACE INTO stranded VALUES (?, ?, ?, ?, ?)", (match_id, *lost))


async def of_player(database: Database, server_id: int, player_id: int) -> list[int]:
    rows = await database.rows(
        """SELECT id FROM stranded JOIN participants ON id = match_id
           WHERE server_id = ? AND player_id = ? AND closed_at IS NULL""",
        (server_id, player_id),
    )
    return [match_id for (match_id,) in rows]


async def places_in_use(database: Database) -> list[Place]:
    rows = await database.long_read(
        f"SELECT server_id, channel_id, parent_id, private FROM matches WHERE {OPEN}"
    )
    return [place_of(row) for row in rows]
