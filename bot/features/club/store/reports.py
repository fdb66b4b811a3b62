"""Results from a real board that wait to be confirmed."""

from bot.backgammon.rules import VARIANTS
from bot.features.club.model.reports import Report
from bot.matches.model.conditions import REAL_BOARD
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.seats import Player
from bot.matches.store.match_columns import place_of
from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Database, Row, Transaction

_THEIRS = "reports WHERE :id IN (reporter_id, opponent_id)"
PERSONAL = PersonalData(
    {
        "unconfirmed_results": f"""SELECT server_id, channel_id, variant, score, opponent_score,
                                          reporter_id = :id AS reported_by_you FROM {_THEIRS}"""
    },
    [f"DELETE FROM {_THEIRS}"],
)


async def add(tx: Transaction, report: Report) -> int:
    place, (reporter, opponent), score, variant, rated, *_ = report.result
    ((report_id,),) = await tx.execute(
        "INSERT INTO reports VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, ?, ?) RETURNING id",
        (*place, reporter.id, opponent.id, variant.key, *score, rated, report.fixture_id),
    )
    return int(report_id)


async def recorded_since(database: Database, result: RealBoardResult, moment: float) -> int | None:
    """Return the number of a match with this very result that was recorded after `moment`."""
    row = await database.row(
        """SELECT id FROM seats WHERE player_id = ? AND server_id = ? AND closed_at > ?
           AND opponent_id = ? AND score = ? AND opponent_score = ? AND origin = ?
           AND status = 'finished'""",
        (
            result.players[0].id,
            result.place.server_id,
            moment,
            result.players[1].id,
            *result.score,
            REAL_BOARD.kind,
        ),
    )
    return row[0] if row else None


async def remove(tx: Transaction, report_id: int) -> bool:
    return bool(await tx.execute("DELETE FROM reports WHERE id = ? RETURNING id", (report_id,)))


async def set_message(database: Database, report_id: int, message_id: int) -> None:
    await database.write("UPDATE reports SET message_id = ? WHERE id = ?", (message_id, report_id))


async def find(database: Database, report_id: int) -> Report | None:
    return next(iter(await _read(database, "id = ?", report_id)), None)


async def made_by(database: Database, server_id: int, player_id: int) -> list[Report]:
    return await _read(database, "reporter_id = ? AND r.server_id = ?", player_id, server_id)


async def _read(database: Database, condition: str, *parameters: int) -> list[Report]:
    rows = await database.rows(
        f"""SELECT r.*, a.name AS reporter, b.name AS opponent FROM reports r
            JOIN players a ON (a.player_id, a.server_id) = (reporter_id, r.server_id)
            JOIN players b ON (b.player_id, b.server_id) = (opponent_id, r.server_id)
            WHERE {condition} ORDER BY id""",
        parameters,
    )
    return [Report(_result(row), row["pairing_id"], row["id"], row["message_id"]) for row in rows]


def _result(row: Row) -> RealBoardResult:
    return RealBoardResult(
        place_of(row),
        (Player(row["reporter_id"], row["reporter"]), Player(row["opponent_id"], row["opponent"])),
        (row["score"], row["opponent_score"]),
        VARIANTS[row["variant"]],
        bool(row["rated"]),
    )
