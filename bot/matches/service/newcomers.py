"""Tells who is new to the game on a server, so that their first boards can guide them."""

from cachetools import LRUCache

from bot.backgammon.rules import Color
from bot.matches.model.table import Table
from bot.matches.service.store import PLAYERS_KEPT
from bot.matches.store.match_lists import has_finished_a_match
from bot.runtime.storage.database import Database

GUIDED_MOVES = 10
"""Both players' together."""


class Newcomers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._new_seats: LRUCache[tuple[int, Color], bool] = LRUCache(PLAYERS_KEPT)

    async def is_new(self, server_id: int, player_id: int) -> bool:
        return not await has_finished_a_match(self._database, server_id, player_id)

    async def is_guided(self, table: Table, color: Color) -> bool:
        """Return whether a board carries guidance.

        A new player's first boards do, and so does their whole first game if it has hints.
        """
        match = table.match
        early = table.conditions.hints or match.game.moves < GUIDED_MOVES
        if match.results or not (table.is_open and early):
            return False
        return await self.has_newcomer(table, color)

    async def has_newcomer(self, table: Table, color: Color) -> bool:
        """Return whether this match is the first for anyone on a side."""
        if (new := self._new_seats.get((table.id, color))) is None:
            server_id, side = table.place.server_id, table.seats[color]
            new = any([await self.is_new(server_id, member.id) for member in side.members])
            self._new_seats[table.id, color] = new
        return new
