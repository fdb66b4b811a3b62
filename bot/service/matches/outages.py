"""After an outage, players with little time left cannot know that their clock runs again."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.domain.clock import Pause
from bot.domain.conditions import HOUR, MINUTE
from bot.domain.events import EventKind
from bot.service.background.jobs import Jobs
from bot.service.background.uptime import Uptime
from bot.service.matches.requests import DamagedMatch
from bot.service.matches.store import MatchStore

_NOTICED_AFTER = 30
"""Seconds of outage from which the board is shown again."""
_GONE_AFTER = 5 * MINUTE
"""From here on the players may have left, so the clock waits for them."""
_LITTLE_TIME = HOUR
_REFEREES_PATIENCE = 15 * MINUTE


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
        for match_id, server_id, deadline in await self._store.rows.running_clocks():
            left = deadline - self._uptime.now(server_id)
            if (servers is None or server_id in servers) and 0 < left < _LITTLE_TIME:
                work = partial(self._interrupt, match_id, seconds)
                self._jobs.submit(("interrupt", match_id), work)

    async def _interrupt(self, match_id: int, seconds: float) -> None:
        with suppress(DamagedMatch):
            async with self._store.locked_table(match_id) as table:
                clock, now = table.clock, self._uptime.now(table.place.server_id)
                if clock is None or not clock.running:
                    return
                if seconds < _GONE_AFTER:
                    clock = clock.stopped(now)
                elif table.conditions.refereed:
                    clock = clock.paused(now)._replace(pause=Pause(now + _REFEREES_PATIENCE))
                else:
                    clock = clock.paused(now)
                if clock.pause and table.computer is not None:
                    clock = clock._replace(pause=clock.pause._replace(back=table.computer))
                kind = EventKind.INTERRUPTED if clock.pause else EventKind.RESUMED
                await self._store.save(table, replace(table, clock=clock), kind=kind)
