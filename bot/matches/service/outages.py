"""After an outage, players with little time left cannot know that their clock runs again."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.matches.model import timing
from bot.matches.model.events import EventKind
from bot.matches.service.requests import DamagedMatch
from bot.matches.service.store import MatchStore
from bot.runtime.jobs import Jobs
from bot.runtime.uptime import Uptime

_NOTICED_AFTER = 30
"""Seconds of outage from which the board is shown again."""


class AfterOutages:
    def __init__(self, store: MatchStore, uptime: Uptime, jobs: Jobs) -> None:
        self._store = store
        self._uptime = uptime
        self._jobs = jobs
        uptime.on_back = self._on_back

    def _on_back(self, servers: Collection[int] | None, seconds: float) -> None:
        if seconds >= _NOTICED_AFTER:
            work = partial(self._call_players_back, servers, seconds)
            self._jobs.submit(("outage", work), work)

    async def _call_players_back(self, servers: Collection[int] | None, seconds: float) -> None:
        for match_id, server_id, deadline in await self._store.rows.clocks():
            left = None if deadline is None else deadline - self._uptime.now(server_id)
            is_short = left is None or 0 < left < timing.LITTLE_TIME
            if is_short and (servers is None or server_id in servers):
                work = partial(self._interrupt, match_id, seconds)
                self._jobs.submit(("interrupt", match_id), work)

    async def _interrupt(self, match_id: int, seconds: float) -> None:
        with suppress(DamagedMatch):
            async with self._store.locked_table(match_id) as table:
                clock, now = table.clock, self._uptime.now(table.place.server_id)
                if clock is None or clock.pause or not timing.is_timed(table):
                    return
                if not 0 < clock.deadline(now) - now < timing.LITTLE_TIME:
                    return
                if seconds >= timing.GONE_AFTER:
                    paused = timing.interrupted(table, now)
                    await self._store.save(table, paused, kind=EventKind.INTERRUPTED)
                elif clock.running:
                    stopped = replace(table, clock=clock.stopped(now))
                    await self._store.save(table, stopped, kind=EventKind.RESUMED)
