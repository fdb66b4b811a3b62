"""The one timer behind the scheduler. Anything may ask for it to ring sooner."""

import math
from collections.abc import Callable
from typing import Protocol

from bot.runtime.uptime import Time, Uptime

QUICK_BEAT = 2
"""Seconds between wake-ups while trouble must be noticed quickly."""
STORAGE = "storage"
"""Why the uptime is halted while the database refuses."""


class Timer(Protocol):
    def cancel(self) -> None: ...


CallLater = Callable[[float, Callable[[], None]], Timer]


class Alarm:
    def __init__(self, time: Time, uptime: Uptime) -> None:
        self._time = time
        self._uptime = uptime
        self._on: tuple[CallLater, Callable[[], None]] | None = None
        self._timer: Timer | None = None
        self._rings_at = math.inf

    @property
    def is_on(self) -> bool:
        return self._on is not None

    def switch_on(self, call_later: CallLater, wake: Callable[[], None]) -> None:
        self._on = call_later, wake

    def switch_off(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._on = self._timer = None

    def ring_within(self, seconds: float) -> None:
        # A timer may fire a hair early, and must not then spin on what is left.
        seconds = max(seconds, 0.01)
        at = self._time.monotonic() + seconds
        if self._on and at < self._rings_at:
            call_later, _wake = self._on
            if self._timer:
                self._timer.cancel()
            self._uptime.expect_wake_up(seconds)
            self._rings_at, self._timer = at, call_later(seconds, self.ring)

    def storage_failed(self) -> None:
        """Stop the clocks, and have the scheduler watch for the database to come back."""
        self._uptime.halt(STORAGE)
        self.ring_within(QUICK_BEAT)

    def ring(self) -> None:
        if self._on:
            _call_later, wake = self._on
            self._rings_at = math.inf
            wake()
