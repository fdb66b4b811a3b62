"""Discord's latency and rate limits, with the headers that discord.py steers by.

The numbers are plausible ones from Discord's documentation and users' reports. None was measured.
"""

import random
import time
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tests.loopback.faults import Fault
from tests.loopback.payloads import Channel


class Rate(NamedTuple):
    requests: int
    seconds: float


class Pace(NamedTuple):
    latency: tuple[float, float]
    """The least and the most seconds for a request and its answer."""
    rates: dict[str, Rate]
    """For each channel by route, and under `EVERYTHING` for the bot as a whole."""
    time_to_acknowledge: float


EVERYTHING = "everything"
_NOT_COUNTED = {"reply", "follow_up", "edit_reply", "delete_reply"}


def _pace(scale: float, time_to_acknowledge: float) -> Pace:
    rates = dict.fromkeys(("send", "edit", "delete"), Rate(5, 5 * scale))
    # What makes the window for threads hard on a client is its length, so it is never scaled.
    rates |= {"open_thread": Rate(50, 300), EVERYTHING: Rate(50, scale)}
    return Pace((0.15 * scale, 0.3 * scale), rates, time_to_acknowledge)


REAL = _pace(1, time_to_acknowledge=3)
QUICK = _pace(1 / 50, time_to_acknowledge=20)
"""For tests. Its time to acknowledge is long, so that a busy machine does not fail them."""
UNLIMITED = Pace((0, 0), {}, float("inf"))
"""For benchmarks of the bot's own speed."""


@dataclass
class _Window:
    remaining: int
    ends: float

    @property
    def left(self) -> float:
        return max(0.001, round(self.ends - time.monotonic(), 3))


class Limits:
    def __init__(self, pace: Pace) -> None:
        self.pace = pace
        self.refused: Counter[str] = Counter()
        """How many requests got a 429, by route, or under `EVERYTHING` for a global one."""
        self._windows: dict[tuple[str, int], _Window] = {}
        self._chance = random.Random(0)

    def leave(self, route: str, channel: Channel, requests: int, seconds: float) -> None:
        """Allow only so many more requests to a route in a channel, for the next `seconds`."""
        self._windows[route, channel.id] = _Window(requests, time.monotonic() + seconds)

    def block_everything(self, seconds: float) -> None:
        """Answer with a global 429 for that long. Replies to interactions are exempt."""
        self._windows[EVERYTHING, 0] = _Window(0, time.monotonic() + seconds)

    def one_way(self) -> float:
        """Seconds that a request, or its answer, spends on the way."""
        return self._chance.uniform(*self.pace.latency) / 2

    def count(self, route: str, channel_id: int) -> tuple[Fault | None, dict[str, str]]:
        """Count a request. Return its 429 if it is over a limit, and the headers for its answer."""
        if route in _NOT_COUNTED:
            return None, {}
        if (overall := self._window(EVERYTHING, 0)) and (wait := self._spend(EVERYTHING, overall)):
            return Fault(429, retry_after=wait, is_global=True), {}
        if not (window := self._window(route, channel_id)):
            return None, {}
        wait = self._spend(route, window)
        return Fault(429, retry_after=wait) if wait else None, {
            "X-RateLimit-Bucket": route,
            "X-RateLimit-Limit": str(self.pace.rates[route].requests),
            "X-RateLimit-Remaining": str(window.remaining),
            "X-RateLimit-Reset": f"{time.time() + window.left:.3f}",
            "X-RateLimit-Reset-After": str(window.left),
        }

    def _window(self, route: str, channel_id: int) -> _Window | None:
        if not (rate := self.pace.rates.get(route)):
            return None
        window, now = self._windows.get((route, channel_id)), time.monotonic()
        if window is None or window.ends <= now:
            window = self._windows[route, channel_id] = _Window(rate.requests, now + rate.seconds)
        return window

    def _spend(self, route: str, window: _Window) -> float:
        """Take one request from the window. If it has none, return the seconds to wait."""
        if window.remaining:
            window.remaining -= 1
            return 0
        self.refused[route] += 1
        return window.left
