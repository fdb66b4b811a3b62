"""Background work that is tried until it succeeds. No job waits for another."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Hashable
from contextlib import suppress
from typing import NamedTuple

from bot.runtime.errors import Refusal
from bot.runtime.i18n import ENGLISH, speaking
from bot.runtime.storage.database import StorageTrouble

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[object]]

_FIRST_WAIT = 5
_LONGEST_WAIT = 3600
"""Waits grow, since Discord bans an address that keeps being refused."""


class TryLater(Exception):
    """The job met passing trouble, and has logged it."""


class _Retry(NamedTuple):
    at: float
    work: Work
    waits_for_storage: bool


class Jobs:
    def __init__(self, monotonic: Callable[[], float], wake_in: Callable[[float], None]) -> None:
        """`wake_in` is told in how many seconds `retry_due` is wanted."""
        self._wake_in = wake_in
        self._monotonic = monotonic
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._again: dict[Hashable, Work] = {}
        self._retries: dict[Hashable, _Retry] = {}
        self._failures: dict[Hashable, int] = {}
        self._closed = False

    def submit(self, key: Hashable, work: Work) -> None:
        """Runs it now, or once more after the run in hand if that key has one."""
        if key in self._running:
            self._again[key] = work
        elif not self._closed:
            self._retries.pop(key, None)
            self._running[key] = asyncio.create_task(self._run(key, work))

    def knows(self, key: Hashable) -> bool:
        """Return whether the job is running, or waiting to be tried again."""
        return key in self._running or key in self._retries

    def failures(self, key: Hashable) -> int:
        return self._failures.get(key, 0)

    async def finished(self, key: Hashable) -> None:
        """Waits for the run in hand, whether or not it succeeds."""
        if task := self._running.get(key):
            await asyncio.wait([task])

    def retry_due(self) -> float | None:
        """Starts the retries that are due, and returns the seconds until the next."""
        now = self._monotonic()
        for key, retry in list(self._retries.items()):
            if retry.at <= now:
                self.submit(key, retry.work)
        return min((retry.at - now for retry in self._retries.values()), default=None)

    def storage_is_back(self) -> None:
        for key, retry in list(self._retries.items()):
            if retry.waits_for_storage:
                del self._failures[key]
                self.submit(key, retry.work)

    async def idle(self, but_for: Collection[Hashable] = ()) -> None:
        while tasks := [task for key, task in self._running.items() if key not in but_for]:
            await asyncio.wait(tasks)

    async def close(self, seconds: float) -> None:
        """Wait for the jobs in hand and those that they lead to, and then cancel the rest.

        The next start takes up whatever is in the outbox. Tidying, such as deleting an old board,
        is not stored, and is left undone.
        """
        with suppress(TimeoutError):
            await asyncio.wait_for(self.idle(), seconds)
        self._closed = True
        if tasks := list(self._running.values()):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    async def _run(self, key: Hashable, work: Work) -> None:
        try:
            with speaking(ENGLISH):
                while not (failure := await _attempt(key, work)) or key in self._again:
                    if not failure:
                        self._failures.pop(key, None)
                    if key not in self._again:
                        return
                    work = self._again.pop(key)
            self._failures[key] = failures = self.failures(key) + 1
            wait = min(_LONGEST_WAIT, _FIRST_WAIT * 3 ** min(failures - 1, 9))
            self._retries[key] = _Retry(self._monotonic() + wait, work, failure is StorageTrouble)
            self._wake_in(wait)
        finally:
            del self._running[key]


async def _attempt(key: Hashable, work: Work) -> type[Exception] | None:
    """Returns the kind of failure, if any."""
    try:
        await work()
    except Exception as error:
        if isinstance(error, Refusal):
            log.warning("The job %s has to wait: %s", key, error)
        elif not isinstance(error, TryLater):
            log.exception("The job %s failed", key)
        return type(error)
    return None
