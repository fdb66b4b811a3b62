"""The queue for some workers. Callers hand each worker on, so no task idles in between."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from enum import IntEnum

from bot.backgammon.engine.errors import Busy
from bot.runtime.i18n import Message


class Priority(IntEnum):
    MOVE = 0
    HINT = 1
    ROLLOUT = 2
    REVIEW = 3
    UNASKED = 4
    AHEAD = 5  # judging a match that is still being played


class JobQueue:
    """Most urgent first, then in order of arrival."""

    def __init__(self, workers: int) -> None:
        self.idle = set(range(workers))
        self._waiting: list[deque[asyncio.Future[int]]] = [deque() for _ in Priority]

    @asynccontextmanager
    async def turn(self, priority: Priority) -> AsyncIterator[int]:
        """Gives a worker's number: the lowest that is idle, so that the rest need not start."""
        if self.idle:
            self.idle.remove(worker := min(self.idle))
        else:
            called: asyncio.Future[int] = asyncio.get_running_loop().create_future()
            self._waiting[priority].append(called)
            try:
                worker = await called
            except asyncio.CancelledError:
                if not called.cancelled():  # the turn arrived together with the cancellation
                    self._hand_on(called.result())
                raise
        try:
            yield worker
        finally:
            self._hand_on(worker)

    def _hand_on(self, worker: int) -> None:
        for waiting in self._waiting:
            while waiting:
                called = waiting.popleft()
                if not called.cancelled():
                    called.set_result(worker)
                    return
        self.idle.add(worker)


class UserSlots:
    """Limits jobs to one for each user, which keeps the queue fair, and to a number in all."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._users: set[int] = set()

    @contextmanager
    def held_by(self, user: int | None) -> Iterator[None]:
        if user is None:
            yield
            return
        if user in self._users:
            raise Busy(
                Message(
                    "The engine is still working on your last request. Ask again when it is done."
                )
            )
        if len(self._users) >= self._most:
            raise Busy(Message("The engine is busy. Try again in a minute."))
        self._users.add(user)
        try:
            yield
        finally:
            self._users.remove(user)
