"""How far a person has got in the course."""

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
