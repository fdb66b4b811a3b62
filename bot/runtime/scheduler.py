"""The one scheduler. It sleeps until the next stored deadline, and hands each to a job."""

import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from bot.runtime.jobs import Jobs
from bot.runtime.storage import deadlines
from bot.runtime.storage.database import Database, StorageTrouble, Transaction
from bot.runtime.storage.deadlines import Deadline
from bot.runtime.uptime import Time, Uptime

UNIX_TIME = -1
"""In place of a server, for a deadline on the calendar, which no outage puts off."""

BEAT = 30
"""The longest sleep, in seconds. Each wake-up saves the uptime, and so proves the database."""
_QUICK_BEAT = 2
_NEAR = 600
"""With a deadline this near, a frozen process or a locked database must be noticed quickly."""


class Timer(Protocol):
    def cancel(self) -> None: ...


CallLater = Callable[[float, Callable[[], None]], Timer]
Handler = Callable[[int], Awaitable[object]]


class Scheduler:
    def __init__(self, database: Database, time: Time, uptime: Uptime, jobs: Jobs) -> None:
        self.on_storage_back: Callable[[], None] = lambda: None
        self._database = database
        self._time = time
        self._uptime = uptime
        self._jobs = jobs
        self._handlers: dict[str, Handler] = {}
        self._earliest: dict[int, float] = {}
        """On each clock. It may be too early, which only costs a look."""
        self._in_hand: dict[tuple[str, int], float] = {}
        self._call_later: CallLater | None = None
        self._timer: Timer | None = None
        self._wakes_at = math.inf
        jobs.on_retry = self._wake_within
        database.on_trouble = self._storage_failed

    def handle(self, kind: str, handler: Handler) -> None:
        """`handler(subject)` is tried until it returns. It may run twice, as after a crash."""
        self._handlers[kind] = handler

    async def set(
        self, tx: Transaction, kind: str, subject: int, due_at: float | None, clock: int = UNIX_TIME
    ) -> None:
        """Replaces the subject's deadline. `clock` is the server on whose uptime it falls."""
        if due_at is None:
            await deadlines.remove(tx, kind, subject)
        else:
            await deadlines.save(tx, Deadline(kind, subject, clock, due_at))
            tx.after_commit.append(partial(self._note, clock, due_at))

    async def start(self, call_later: CallLater) -> None:
        for clock, due_at in (await deadlines.earliest(self._database)).items():
            self._note(clock, due_at)
        self._call_later = call_later
        self._uptime.lift("start")
        self.wake()

    async def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._call_later = self._timer = None
            self._uptime.halt("start")
            with suppress(StorageTrouble):
                await self._uptime.save()

    def wake(self) -> None:
        """Starts what is due, and sleeps again. It waits for nothing, so nothing can hold it up."""
        if self._call_later is None:
            return
        self._jobs.submit("uptime", self._beat)
        waits = [BEAT, self._jobs.retry_due() or BEAT]
        for clock, due_at in list(self._earliest.items()):
            if due_at <= self._now(clock):
                del self._earliest[clock]
                self._jobs.submit(("deadlines", clock), partial(self._start_due, clock))
            else:
                waits.append(self._sleep_for(clock, due_at))
        if self._uptime.is_halted_by("storage"):
            waits.append(_QUICK_BEAT)
        self._wakes_at = math.inf
        self._wake_within(min(waits))

    def _now(self, clock: int) -> float:
        return self._time.wall() if clock == UNIX_TIME else self._uptime.now(clock)

    def _sleep_for(self, clock: int, due_at: float) -> float:
        left = max(0, due_at - self._now(clock))
        if clock == UNIX_TIME or not left or left > _NEAR:
            return left
        return min(left, _QUICK_BEAT) if self._uptime.is_running(clock) else _QUICK_BEAT

    def _note(self, clock: int, due_at: float) -> None:
        self._earliest[clock] = min(due_at, self._earliest.get(clock, math.inf))
        self._wake_within(self._sleep_for(clock, due_at))

    def _wake_within(self, seconds: float) -> None:
        # A timer may fire a hair early, and must not then spin on what is left.
        seconds = max(seconds, 0.01)
        at = self._time.monotonic() + seconds
        if self._call_later and at < self._wakes_at:
            if self._timer:
                self._timer.cancel()
            self._uptime.expect_wake_up(seconds)
            self._wakes_at, self._timer = at, self._call_later(seconds, self.wake)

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
        if deadline and deadline.due_at <= self._now(deadline.clock):
            await self._handlers[kind](subject)
        # An outage that was noticed meanwhile may have put the clock back.
        if deadline and deadline.due_at <= self._now(deadline.clock):
            await deadlines.remove_unless_moved(self._database, deadline)
        elif deadline:
            self._note(deadline.clock, deadline.due_at)
        self._in_hand.pop((kind, subject), None)

    def _storage_failed(self) -> None:
        self._uptime.halt("storage")
        self._wake_within(_QUICK_BEAT)

    async def _beat(self) -> None:
        with suppress(StorageTrouble):
            if self._uptime.is_halted_by("storage"):
                await self._database.check_room()
                self._uptime.lift("storage")
                self._jobs.storage_is_back()
                self.on_storage_back()
            await self._uptime.save()
