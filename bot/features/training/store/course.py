"""How far a person has got in the course, and whether they have played at all."""

from bot.matches.model.status import Status
from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Database

COURSE = PersonalData(
    {"course": "SELECT solved FROM course WHERE player_id = :id"},
    ["DELETE FROM course WHERE player_id = :id"],
)


async def last_solved(database: Database, player_id: int) -> str | None:
    row = await database.row("SELECT solved FROM course WHERE player_id = ?", (player_id,))
    return row["solved"] if row else None


async def save_solved(database: Database, player_id: int, exercise: str) -> None:
    await database.write("INSERT OR REPLACE INTO course VALUES (?, ?)", (player_id, exercise))


async def has_finished_a_match(database: Database, server_id: int, player_id: int) -> bool:
    sql = "SELECT 1 FROM seats WHERE player_id = ? AND server_id = ? AND status = ? LIMIT 1"
    return await database.row(sql, (player_id, server_id, Status.FINISHED)) is not None
