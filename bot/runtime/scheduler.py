"""The one scheduler. It sleeps until the next stored deadline, and hands each to a job."""

import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.runtime.alarm import QUICK_BEAT, STORAGE, Alarm, CallLater
from bot.runtime.jobs import Jobs, TryLater
from bot.runtime.storage import deadlines
from bot.runtime.storage.database import Database, StorageTrouble, Transaction
from bot.runtime.storage.deadlines import Deadline
from bot.runtime.uptime import OFF, Break, Time, Uptime

UNIX_TIME = -1
"""In place of a server, for a deadline on the calendar, which no outage puts off."""

BEAT = 30
"""The longest sleep, in seconds. Each wake-up saves the uptime, and so proves the database."""
_NEAR = 600
"""With a deadline this near, a frozen process or a locked database must be noticed quickly."""

Handler = Callable[[int], Awaitable[object]]
AfterBreaks = Callable[[dict[int | None, Break]], Awaitable[object]]
CaughtUp = Callable[[int, float], Awaitable[bool]]
"""Waits until all that was sent on a server before a moment has arrived. False if cut off."""


class _Kind(NamedTuple):
    handler: Handler
    is_final: bool


class Scheduler:
    def __init__(
        self, database: Database, time: Time, uptime: Uptime, jobs: Jobs, alarm: Alarm
    ) -> None:
        self._database = database
        self._time = time
        self._uptime = uptime
        self._jobs = jobs
        self._alarm = alarm
        self._kinds: dict[str, _Kind] = {}
        self._earliest: dict[int, float] = {}
        """On each clock. It may be too early, which only costs a look."""
        self._in_hand: dict[tuple[str, int], float] = {}

    def handle(self, kind: str, handler: Handler, *, is_final: bool = False) -> None:
        """Set the handler for one kind of deadline.

        `handler(subject)` is tried until it returns. It may run twice, as after a crash. A deadline
        that `is_final` first waits for whatever members sent before it.
        """
        self._kinds[kind] = _Kind(handler, is_final)

    async def set(
        self, tx: Transaction, kind: str, subject: int, due_at: float | None, clock: int = UNIX_TIME
    ) -> None:
        """Replace the subject's deadline. `clock` is the server on whose uptime it falls."""
        if due_at is None:
            await deadlines.remove(tx, kind, subject)
        else:
            await deadlines.save(tx, Deadline(kind, subject, clock, due_at))
            tx.after_commit.append(partial(self._note, clock, due_at))

    async def start(
        self, call_later: CallLater, after_breaks: AfterBreaks, caught_up: CaughtUp
    ) -> None:
        """Let time run. After a break, a server's deadlines wait until `after_breaks` is done."""
        self._caught_up = caught_up
        for clock, due_at in (await deadlines.earliest(self._database)).items():
            self._note(clock, due_at)
        self._alarm.switch_on(call_later, partial(self._wake, after_breaks))
        self._uptime.lift(OFF)
        self._alarm.ring()

    async def stop(self) -> None:
        if self._alarm.is_on:
            self._alarm.switch_off()
            self._uptime.halt(OFF)
            with suppress(StorageTrouble):
                await self._uptime.save(self._database)

    async def settle(self, kind: str, subject: int) -> None:
        """Handle the subject's deadline now if it is due, and wait for that attempt."""
        self._jobs.submit((kind, subject), partial(self._on_deadline, kind, subject))
        await self._jobs.finished((kind, subject))

    def _wake(self, after_breaks: AfterBreaks) -> None:
        """Start what is due, and sleep again. It waits for nothing, so nothing can hold it up."""
        self._jobs.submit("uptime", self._beat)
        waits = [BEAT, self._jobs.retry_due() or BEAT]
        for clock, due_at in list(self._earliest.items()):
            if self._is_due(clock, due_at):
                del self._earliest[clock]
                self._jobs.submit(("deadlines", clock), partial(self._start_due, clock))
            else:
                waits.append(self._sleep_for(clock, due_at))
        if self._uptime.is_halted_by(STORAGE):
            waits.append(QUICK_BEAT)
        self._alarm.ring_within(min(waits))
        if self._uptime.breaks and not self._jobs.knows("breaks"):
            self._jobs.submit("breaks", partial(self._end_breaks, after_breaks))

    async def _end_breaks(self, after_breaks: AfterBreaks) -> None:
        pending = self._uptime.breaks
        while breaks := dict(pending):
            await after_breaks(breaks)
            for server_id, done in breaks.items():
                if pending[server_id] is done:
                    del pending[server_id]
        for clock, due_at in self._earliest.items():
            self._alarm.ring_within(self._sleep_for(clock, due_at))

    def _now(self, clock: int) -> float:
        return self._time.wall() if clock == UNIX_TIME else self._uptime.now(clock)

    def _is_due(self, clock: int, due_at: float) -> bool:
        return due_at <= self._now(clock) and (clock == UNIX_TIME or self._uptime.is_steady(clock))

    def _sleep_for(self, clock: int, due_at: float) -> float:
        left = max(0, due_at - self._now(clock))
        if clock == UNIX_TIME or left > _NEAR:
            return left
        return min(left, QUICK_BEAT) if self._uptime.is_steady(clock) else QUICK_BEAT

    def _note(self, clock: int, due_at: float) -> None:
        self._earliest[clock] = min(due_at, self._earliest.get(clock, math.inf))
        self._alarm.ring_within(self._sleep_for(clock, due_at))

    async def _start_due(self, clock: int) -> None:
        due, later = await deadlines.due(self._database, clock, self._now(clock))
        if later is not None:
            self._note(clock, later)
        for kind, subject, _, due_at in due:
            # One that keeps failing waits for its retry, unless it has been moved since.
            key = kind, subject
            if self._in_hand.get(key) != due_at or not self._jobs.failures(key):
                self._in_hand[key] = due_at
                self._jobs.submit(key, partial(self._on_deadline, kind, subject))

    async def _on_deadline(self, kind: str, subject: int) -> None:
        deadline = await deadlines.find(self._database, kind, subject)
        if deadline and self._is_due(deadline.clock, deadline.due_at):
            handler, is_final = self._kinds[kind]
            if is_final and not await self._caught_up(deadline.clock, deadline.due_at):
                raise TryLater
            await handler(subject)
        # An outage may have begun meanwhile, and then the deadline comes round again after it.
        if deadline and self._is_due(deadline.clock, deadline.due_at):
            await deadlines.remove_unless_moved(self._database, deadline)
        elif deadline:
            self._note(deadline.clock, deadline.due_at)
        self._in_hand.pop((kind, subject), None)

    async def _beat(self) -> None:
        with suppress(StorageTrouble):
            if self._uptime.is_halted_by(STORAGE):
                await self._database.check_room()
                self._uptime.lift(STORAGE)
                self._jobs.storage_is_back()
                self._alarm.ring()
            await self._uptime.save(self._database)
