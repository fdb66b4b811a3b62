"""Results from real boards. Each is a row of `matches` with a score, and no seed, log or games."""

from collections.abc import Mapping

from bot.backgammon.rules import VARIANTS
from bot.matches.model.conditions import REAL_BOARD, Conditions
from bot.matches.model.ratings import RatingChange
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.seats import Player
from bot.matches.model.status import Status
from bot.matches.model.table import Outcome
from bot.matches.store import sides
from bot.matches.store.match_columns import conditions_columns, place_of
from bot.runtime.storage.database import Database, Transaction


async def add(tx: Transaction, result: RealBoardResult, event_id: int, played_at: float) -> int:
    """Store a result and return its number. One event makes one match in a channel."""
    return int((await tx.execute(*_insert(result, event_id, played_at)))[0][0])


async def add_many(
    tx: Transaction, results: Mapping[int, tuple[RealBoardResult, float]]
) -> list[RealBoardResult]:
    """Store results, given by event with when each was played. Return them with their numbers."""
    for event_id, (result, played_at) in results.items():
        tx.queue(*_insert(result, event_id, played_at))
    rows = await tx.execute(
        "SELECT id, event_id FROM matches ORDER BY id DESC LIMIT ?", (len(results),)
    )
    return [results[event_id][0]._replace(id=match_id) for match_id, event_id in reversed(rows)]


def _insert(
    result: RealBoardResult, event_id: int, played_at: float
) -> tuple[str, dict[str, object]]:
    columns = {
        **result.place._asdict(),
        **conditions_columns(Conditions(result.terms, result.rated)),
        "origin": REAL_BOARD.kind,
        "event_id": event_id,
        "created_at": played_at,
        "closed_at": played_at,
        "status": Status.FINISHED,
        "black_id": result.players[0].id,
        "white_id": result.players[1].id,
        "black_score": result.score[0],
        "white_score": result.score[1],
        "winner": result.winner,
    }
    sql = f"INSERT INTO matches ({', '.join(columns)}) VALUES (:{', :'.join(columns)}) RETURNING id"
    return sql, columns


async def mark_void(tx: Transaction, match_id: int, by_id: int) -> int | None:
    """Return the result's new revision, or None if it was void already."""
    rows = await tx.execute(
        """UPDATE matches SET status = 'void', closed_by = ?, revision = revision + 1
           WHERE id = ? AND status = 'finished' RETURNING revision""",
        (by_id, match_id),
    )
    return rows[0][0] if rows else None


async def find(database: Database, match_id: int) -> RealBoardResult | None:
    sql = f"{sides.WITH_SIDES.format('matches')} WHERE id = ? AND origin = ?"
    if (row := await database.row(sql, (match_id, REAL_BOARD.kind))) is None:
        return None
    changes = await database.rows(
        "SELECT old, new FROM rating_changes WHERE match_id = ? ORDER BY color", (match_id,)
    )
    return RealBoardResult(
        place_of(row),
        (Player(row["black_id"], row["black_name"]), Player(row["white_id"], row["white_name"])),
        (row["black_score"], row["white_score"]),
        VARIANTS[row["variant"]],
        bool(row["rated"]),
        match_id,
        Outcome(Status(row["status"]), row["closed_by"], tuple(RatingChange(*c) for c in changes)),
    )
