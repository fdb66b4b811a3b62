"""A player cannot go on until their tap is answered, so a tap costs them a second at most."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.backgammon.rules import Refusal
from bot.matches.model.table import Table
from bot.matches.service.store import MatchStore
from bot.runtime.locks import KeyedLock
from bot.runtime.uptime import Uptime

COST_OF_A_TAP = 1
"""Seconds. If taps were free, tapping and undoing would hold the clock while Discord is slow."""
_LONGEST_ANSWER = 8


class Taps:
    def __init__(self, store: MatchStore, uptime: Uptime) -> None:
        self._store = store
        self._uptime = uptime
        self._in_hand = KeyedLock[int]()

    @asynccontextmanager
    async def answering(self, table: Table, received_at: float) -> AsyncIterator[None]:
        """Give back the time that the answer takes, if it is slow or fails."""
        server_id = table.place.server_id
        lock = self._in_hand(table.id)
        is_queued = lock.locked()
        async with lock:
            # The wait behind a player's own taps is their doing.
            since = self._uptime.now(server_id) if is_queued else received_at
            try:
                async with asyncio.timeout(_LONGEST_ANSWER):
                    yield
            except Refusal:
                raise
            except Exception:
                await self._give_back(table, since, answered=False)
                raise
            if self._uptime.now(server_id) - since > COST_OF_A_TAP:
                await self._give_back(table, since, answered=True)

    async def settled(self, match_id: int) -> None:
        """Wait for the taps in hand, to which the clock may owe time."""
        if (lock := self._in_hand(match_id)).locked():
            async with lock:
                pass

    async def _give_back(self, tapped: Table, since: float, *, answered: bool) -> None:
        """Give back the time that the answer to a tap took.

        With no answer, the clock stays stopped until the board is posted anew.
        """
        async with self._store.locked_table(tapped.id) as table:
            clock = table.clock
            if not (table.is_current(tapped.version) and clock and clock.is_running):
                return
            if clock.is_out(since):
                return
            now = self._uptime.now(table.place.server_id)
            clock = clock.stopped(min(now, max(since, clock.since) + COST_OF_A_TAP))
            if answered:
                await self._store.save_quietly(table, replace(table, clock=clock.shown(now)))
            else:
                await self._store.save(table, replace(table, clock=clock))
