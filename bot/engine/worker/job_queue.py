"""The queue for the one worker. Callers hand the turn on, so no task idles in between."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from enum import IntEnum

from bot.engine.errors import Busy
from bot.i18n import Message


class Priority(IntEnum):
    MOVE = 0
    HINT = 1
    REVIEW = 2


class JobQueue:
    """Most urgent first, then in order of arrival."""

    def __init__(self) -> None:
        self._taken = False
        self._waiting: list[deque[asyncio.Future[None]]] = [deque() for _ in Priority]

    @asynccontextmanager
    async def turn(self, priority: Priority) -> AsyncIterator[None]:
        if self._taken:
            called = asyncio.get_running_loop().create_future()
            self._waiting[priority].append(called)
            try:
                await called
            except asyncio.CancelledError:
                if not called.cancelled():  # the turn arrived together with the cancellation
                    self._hand_on()
                raise
        self._taken = True
        try:
            yield
        finally:
            self._hand_on()

    def _hand_on(self) -> None:
        for waiting in self._waiting:
            while waiting:
                called = waiting.popleft()
                if not called.cancelled():
                    called.set_result(None)
                    return
        self._taken = False


class UserSlots:
    """One slot a user, which makes the order of arrival fair, and only so many in all."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._users: set[int] = set()

    @contextmanager
    def held_by(self, user: int) -> Iterator[None]:
        if user in self._users:
            raise Busy(
                Message("The engine is still on your last request. Ask again when it is done.")
            )
        if len(self._users) >= self._most:
            raise Busy(Message("The engine is busy. Try again in a minute."))
        self._users.add(user)
        try:
            yield
        finally:
            self._users.remove(user)
