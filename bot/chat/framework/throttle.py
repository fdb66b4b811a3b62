"""How much one person may ask of the bot in a minute. Moves are never counted."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from cachetools import LRUCache

from bot.backgammon.rules import Refusal
from bot.runtime.i18n import Message
from bot.runtime.locks import KeyedLock

A = TypeVar("A")
_BREATHER = 0.3
"""Seconds between the commands of someone who sends them faster than they are answered."""
_LONGEST_WAIT = 1.5
"""Seconds more, out of the three that Discord gives for an answer."""


class TooFast(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Message(
                "That is too many commands at once. Wait a few seconds. You can still make moves."
            )
        )


class Allowance:
    """A bucket for each person that holds a minute's worth and refills evenly."""

    def __init__(self, a_minute: int, clock: Callable[[], float]) -> None:
        self._a_minute = a_minute
        self._clock = clock
        self._buckets: LRUCache[int, tuple[float, float]] = LRUCache(10_000)

    def take(self, user_id: int) -> bool:
        left = self._left(user_id)
        if left >= 1:
            self._buckets[user_id] = (left - 1, self._clock())
        return left >= 1

    def give_back(self, user_id: int, tokens: int) -> None:
        if user_id in self._buckets:
            self._buckets[user_id] = (self._left(user_id) + tokens, self._clock())

    def _left(self, user_id: int) -> float:
        now = self._clock()
        left, since = self._buckets.get(user_id, (self._a_minute, now))
        return min(self._a_minute, left + max(0, now - since) * self._a_minute / 60)


class Throttle:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.commands = Allowance(30, clock)
        self.pages = Allowance(120, clock)
        self.drafts = Allowance(240, clock)
        self.refusals = Allowance(30, clock)
        self.heavy = Allowance(4, clock)
        self._heavy_work = asyncio.Lock()
        self._in_hand = KeyedLock[int]()
        self._waiting: set[int] = set()

    @asynccontextmanager
    async def in_hand(self, user_id: int) -> AsyncIterator[None]:
        """Run one person's commands one at a time, so that a burst of them slows nobody's moves.

        One more may wait, since a command is still tidying up just after its answer appears.
        """
        if user_id in self._waiting:
            raise TooFast
        lock = self._in_hand(user_id)
        self._waiting.add(user_id)
        try:
            if lock.locked():
                await asyncio.sleep(_BREATHER)
            async with asyncio.timeout(_LONGEST_WAIT):
                await lock.acquire()
        except TimeoutError:
            raise TooFast from None
        finally:
            self._waiting.remove(user_id)
        try:
            yield
        finally:
            lock.release()

    async def one_at_a_time(self, work: Callable[[A], bytes], argument: A) -> bytes:
        """Runs seconds' worth of work in one thread, which leaves the others for boards."""
        async with self._heavy_work:
            return await asyncio.to_thread(work, argument)

    def played(self, user_id: int) -> None:
        """Refund what a turn's taps, hint and slips use, so that fast play is never throttled."""
        self.commands.give_back(user_id, 2)
        self.drafts.give_back(user_id, 8)
        self.refusals.give_back(user_id, 2)
