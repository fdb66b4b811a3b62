"""What happens to a match when nobody acts, and when a player tried to and could not."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.backgammon.rules import Color, Forfeit, Format, Stop
from bot.matches.model import timing
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.autoplay import AutoPlay
from bot.matches.service.requests import DamagedMatch, NoSuchMatch
from bot.matches.service.store import DEADLINE, MatchStore
from bot.matches.service.taps import Taps
from bot.runtime.jobs import Jobs
from bot.runtime.scheduler import Scheduler
from bot.runtime.uptime import Uptime

_AT_ONCE = 4
"""Thousands may fall due together, and moves need the database too."""


class Deadlines:
    def __init__(
        self,
        store: MatchStore,
        autoplay: AutoPlay,
        taps: Taps,
        uptime: Uptime,
        scheduler: Scheduler,
        jobs: Jobs,
    ) -> None:
        self.check_connection: Callable[[int], Awaitable[object]] | None = None
        """Given a server, it turns back and stops its clocks if its players cannot be heard."""
        self._store = store
        self._autoplay = autoplay
        self._taps = taps
        self._uptime = uptime
        self._jobs = jobs
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self._refused: dict[int, int] = {}
        """The version of each match in which the database refused the player on the clock."""
        scheduler.handle(DEADLINE, self._on_deadline)
        scheduler.on_storage_back = self._restart_refused_turns

    async def forfeit_on_time(self, table: Table, request_id: int | None = None) -> Table:
        """The caller holds the match's lock."""
        assert table.clock is not None
        color, now = table.clock.color, self._uptime.now(table.place.server_id)
        entry = Entry(Forfeit(color, on_time=True), color, Cause.RULING, table.progress.event_id)
        lost, entries = await self._autoplay.play(table, entry, now)
        return await self._store.save(table, lost, entries, request_id=request_id)

    async def expire(self, table: Table) -> None:
        """A session keeps its finished games. The caller holds the match's lock."""
        if table.terms.format is Format.SESSION and table.match.results:
            entry = Entry(Stop(at_once=True), None, Cause.RULING, table.progress.event_id)
            now = self._uptime.now(table.place.server_id)
            await self._store.save(table, *await self._autoplay.play(table, entry, now))
        else:
            await self._store.save(table, timing.closed(table, Status.EXPIRED))

    def note_refused(self, table: Table, color: Color, at: float) -> None:
        if table.clock and table.clock.color is color and not table.clock.is_out(at):
            self._refused[table.id] = table.version

    def _restart_refused_turns(self) -> None:
        """They cannot know when to try again, so they are shown the board and get a whole turn."""
        for match_id, version in self._refused.items():
            self._jobs.submit(("restart", match_id), partial(self._restart, match_id, version))
        self._refused = {}

    async def _restart(self, match_id: int, version: int) -> None:
        async with self._store.locked_table(match_id) as table:
            if table.version == version and table.clock and not table.is_paused:
                now = self._uptime.now(table.place.server_id)
                fresh = replace(table, clock=table.clock.new_turn(table.clock.color, now))
                await self._store.save(table, fresh, kind=EventKind.RESUMED)

    async def _on_deadline(self, match_id: int) -> None:
        with suppress(DamagedMatch, NoSuchMatch):
            async with self._slots:
                item = await self._store.find(match_id)
            if self.check_connection and item.conditions.forfeits_on_time:
                await self.check_connection(item.place.server_id)
            await self._taps.settled(match_id)
            async with self._slots, self._store.locked(match_id) as item:
                now = self._uptime.now(item.place.server_id)
                if item.alarm_at is None or item.alarm_at > now:
                    await self._store.reset_alarm(item)
                elif isinstance(item, Challenge):
                    await self._store.save(item, replace(item, status=Status.LAPSED))
                else:
                    await self._time_passed(item, now)

    async def _time_passed(self, table: Table, now: float) -> None:
        clock = table.clock
        assert clock is not None
        if clock.pause and not clock.pause.before_start:
            resumed = replace(table, clock=clock.resumed(now))
            await self._store.save(table, resumed, kind=EventKind.RESUMED)
        elif clock.running and table.conditions.forfeits_on_time and clock.is_out(now):
            await self.forfeit_on_time(table)
        elif clock.pause or clock.expires_at <= now:
            await self.expire(table)
        else:
            await self._store.save(table, replace(table, clock=timing.alerted(clock, now)))
