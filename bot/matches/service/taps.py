"""A player cannot go on until their tap is answered, so a slow answer is not their time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from cachetools import LRUCache

from bot.backgammon.rules import Refusal
from bot.matches.model import timing
from bot.matches.model.table import Table
from bot.matches.service.store import KEPT_IN_MEMORY, MatchStore
from bot.runtime.locks import KeyedLock
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Uptime

_PROMPT_ANSWER, _LONGEST_ANSWER = 1, 8
"""Seconds."""
MOST_GIVEN_BACK = 12
"""Taps in a turn. With no limit, tapping and undoing would hold the clock while Discord is slow."""


class Taps:
    def __init__(self, database: Database, store: MatchStore, uptime: Uptime) -> None:
        self._database = database
        self._store = store
        self._uptime = uptime
        self._in_hand = KeyedLock[int]()
        self._given_back: LRUCache[tuple[int, int], int] = LRUCache(KEPT_IN_MEMORY)
        """By match and version."""

    @asynccontextmanager
    async def answering(self, table: Table, received_at: float) -> AsyncIterator[None]:
        """Gives back the time that this takes, if it is slow or fails."""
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
            if self._uptime.now(server_id) - since > _PROMPT_ANSWER:
                await self._give_back(table, since, answered=True)

    async def settled(self, match_id: int) -> None:
        """Until then the clock may be owed time, so nobody is to be ruled out of it."""
        if (lock := self._in_hand(match_id)).locked():
            async with lock:
                pass

    async def _give_back(self, table: Table, since: float, *, answered: bool) -> None:
        """With no answer, the board is posted anew."""
        turn = table.id, table.version
        if (times := self._given_back.get(turn, 0)) >= MOST_GIVEN_BACK:
            return
        async with self._store.locked_table(table.id) as now:
            if now.version != table.version or not (now.clock and now.clock.running):
                return
            stopped = replace(now, clock=now.clock.stopped(since))
            async with self._database.transaction() as tx:
                if answered:
                    started = timing.shown(stopped, self._uptime.now(now.place.server_id))
                    await self._store.write_clock(tx, now, started)
                else:
                    await self._store.write(tx, now, stopped)
            self._given_back[turn] = times + 1
