"""Who is new to the game here, and how far they have got in the course."""

from cachetools import LRUCache

from bot.backgammon.rules import Color
from bot.features.privacy.service import Privacy
from bot.features.training.store import course as stored
from bot.matches.model.table import Table
from bot.runtime.storage.database import Database

GUIDED_MOVES = 10
"""Both players' together."""


class Learning:
    def __init__(self, database: Database, privacy: Privacy) -> None:
        self._database = database
        self._new_seats: LRUCache[tuple[int, Color], bool] = LRUCache(10_000)
        privacy.stored.append(stored.COURSE)

    async def is_new(self, server_id: int, player_id: int) -> bool:
        return not await stored.has_finished_a_match(self._database, server_id, player_id)

    async def is_guided(self, table: Table, color: Color) -> bool:
        """On a new player's first boards, and with hints through the whole of their first game."""
        match = table.match
        early = table.conditions.hints or match.game.moves < GUIDED_MOVES
        if match.results or not (table.is_open and early):
            return False
        if (new := self._new_seats.get((table.id, color))) is None:
            new = await self.is_new(table.place.server_id, table.seats[color].id)
            self._new_seats[table.id, color] = new
        return new

    async def last_solved(self, player_id: int) -> str | None:
        return await stored.last_solved(self._database, player_id)

    async def solve(self, player_id: int, exercise: str) -> None:
        await stored.save_solved(self._database, player_id, exercise)
