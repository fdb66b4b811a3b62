"""Remembers how far each person has got in the course."""

from bot.features.training.store import course as stored
from bot.runtime.storage.database import Database


class Course:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def last_solved(self, player_id: int) -> str | None:
        return await stored.last_solved(self._database, player_id)

    async def solve(self, player_id: int, exercise: str) -> None:
        await stored.save_solved(self._database, player_id, exercise)
