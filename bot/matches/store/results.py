"""A server's results as a moderator may see them: who played and the score, but no moves."""

from bot.backgammon.rules import Color
from bot.matches.model.results import Result
from bot.matches.model.status import Status
from bot.matches.store import sides
from bot.matches.store.match_columns import color_of, conditions_of
from bot.runtime.storage.database import Database, Row

_SELECT = sides.WITH_SIDES.format("matches")
_RATED = "rated AND status IN ('finished', 'void')"
"""Spelt as the partial index spells it."""


async def latest(
    database: Database, server_id: int, player_id: int | None, skip: int, count: int
) -> list[Result]:
    which = f"matches WHERE server_id = :server AND {_RATED}"
    if player_id is not None:
        # The plus keeps SQLite on the player's own index, and off the server's.
        which = f"participants WHERE player_id = :player AND server_id = :server AND +{_RATED}"
    rows = await database.long_read(
        f"""{_SELECT} WHERE id IN (
                SELECT id FROM {which} ORDER BY closed_at DESC, id DESC LIMIT :count OFFSET :skip)
            ORDER BY closed_at DESC, id DESC""",
        {"server": server_id, "player": player_id, "skip": skip, "count": count},
    )
    return [_result(row) for row in rows]


async def find(database: Database, match_id: int) -> Result | None:
    row = await database.row(
        f"{_SELECT} WHERE id = ? AND status IN ('finished', 'void')", (match_id,)
    )
    return _result(row) if row else None


def _result(row: Row) -> Result:
    return Result(
        row["id"],
        conditions_of(row),
        (sides.listed_side(row, Color.BLACK), sides.listed_side(row, Color.WHITE)),
        (row["black_score"], row["white_score"]),
        color_of(row["winner"]),
        row["closed_at"],
        Status(row["status"]) is Status.VOID,
    )
