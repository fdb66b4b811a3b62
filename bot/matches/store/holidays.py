"""The stored holidays."""

from bot.matches.model.holidays import YEAR, Holiday
from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Database, Transaction

CHANGED = "holiday"
"""The kind of deadline that brings a player's clocks into line with their holiday."""

PERSONAL = PersonalData(
    {"holidays": "SELECT began, until FROM holidays WHERE player_id = :id ORDER BY began"},
    (
        "DELETE FROM holidays WHERE player_id = :id",
        f"DELETE FROM deadlines WHERE kind = '{CHANGED}' AND subject = :id",
    ),
)


async def of_player(database: Database, player_id: int) -> list[Holiday]:
    sql = "SELECT began, until FROM holidays WHERE player_id = ?"
    return [Holiday(*row) for row in await database.rows(sql, (player_id,))]


def replace_current(tx: Transaction, player_id: int, now: float, until: float | None) -> None:
    """End the player's holiday, begin another if `until` is given, and forget those of old."""
    tx.queue("UPDATE holidays SET until = min(until, ?) WHERE player_id = ?", (now, player_id))
    tx.queue("DELETE FROM holidays WHERE player_id = ? AND until < ?", (player_id, now - YEAR))
    if until is not None:
        tx.queue("INSERT OR REPLACE INTO holidays VALUES (?, ?, ?)", (player_id, now, until))
