"""The question that each person was last asked."""

from typing import NamedTuple

from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Database

OPEN_QUESTIONS = PersonalData(
    {"open_question": "SELECT * FROM open_questions WHERE player_id = :id"},
    ["DELETE FROM open_questions WHERE player_id = :id"],
)


class Asked(NamedTuple):
    server_id: int
    channel_id: int
    kind: str
    key: str
    asked_at: float


async def load(database: Database, player_id: int) -> Asked | None:
    row = await database.row("SELECT * FROM open_questions WHERE player_id = ?", (player_id,))
    return Asked(*(row[field] for field in Asked._fields)) if row else None


async def save(database: Database, player_id: int, asked: Asked | None) -> None:
    if asked is None:
        await database.write("DELETE FROM open_questions WHERE player_id = ?", (player_id,))
    else:
        sql = "INSERT OR REPLACE INTO open_questions VALUES (?, ?, ?, ?, ?, ?)"
        await database.write(sql, (player_id, *asked))
