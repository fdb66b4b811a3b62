"""The ratings that players have brought with them, and the standings that rest on those."""

from collections.abc import Iterable

from bot.matches.model.ratings import Rating
from bot.matches.model.seats import Player
from bot.matches.model.standings import Ladder, Standing
from bot.matches.store import standings
from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Database, Transaction

PERSONAL = PersonalData(
    {
        "starting_ratings": """SELECT server_id, variant, value, experience, listed_at
                               FROM starting_ratings WHERE player_id = :id"""
    },
    # The opponents' ratings still rest on it.
    ["UPDATE starting_ratings SET player_id = :stand_in WHERE player_id = :id"],
)

_LATEST = """SELECT value, experience, listed_at FROM starting_ratings
             WHERE player_id = ? AND server_id = ? AND variant = ?
             ORDER BY import_id DESC LIMIT 1"""


async def of_player(database: Database, player_id: int, server_id: int, variant: str) -> Rating:
    row = await database.row(_LATEST, (player_id, server_id, variant))
    return Rating(*row[:2]) if row else Rating()


async def of_ladder(database: Database, server_id: int, variant: str) -> dict[int, Rating]:
    """Return the starting rating of everyone who is on the ladder or has brought one."""
    given = {"server": server_id, "variant": variant, "ladder": Ladder.RATING}
    here = "server_id = :server AND variant = :variant"
    ranked = await database.long_read(
        f"SELECT player_id FROM standings WHERE {here} AND ladder = :ladder", given
    )
    listed = await database.long_read(
        f"""SELECT player_id, value, experience FROM starting_ratings WHERE {here}
            ORDER BY import_id""",
        given,
    )
    return {row[0]: Rating() for row in ranked} | {row[0]: Rating(*row[1:]) for row in listed}


async def recount(tx: Transaction, player_ids: Iterable[int], server_id: int, variant: str) -> None:
    """Count wins and losses afresh. A match or a starting rating puts a player on the ladder."""
    for player_id in player_ids:
        key = standings.Key(player_id, server_id, variant, Ladder.RATING)
        ((wins, losses, last_played),) = await tx.execute(
            """SELECT total(winner = color), total(winner <> color), coalesce(max(closed_at), 0)
               FROM seats WHERE player_id = ? AND server_id = ? AND variant = ?
               AND format = 'match' AND +rated AND status = 'finished'""",
            key[:3],
        )
        listed = await tx.execute(_LATEST, key[:3])
        standing = None
        if (listed or wins or losses) and not Player(player_id, "").is_erased:
            *start, listed_at = listed[0] if listed else (*Rating(), 0)
            standing = (await standings.load(tx, key) or Standing(*start))._replace(
                wins=int(wins), losses=int(losses), last_played=max(last_played, listed_at)
            )
        await standings.save(tx, key, standing)
