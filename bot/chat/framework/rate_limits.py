"""Lives with discord.py's way of keeping Discord's rate limits, which is to sleep through them.

Two of its habits need care. A request that is cancelled while it sleeps on a global limit blocks
every later one for good, so nothing here cancels a request. And it sleeps after a successful
request that empties its bucket, so the answer is read as it arrives.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from typing import TypeVar

import aiohttp
import discord
from cachetools import LRUCache

T = TypeVar("T")

PATIENCE = 20
"""Seconds that somebody's request waits for one call to Discord."""

_creating: ContextVar[tuple[Hashable, asyncio.Future[int]]] = ContextVar("creating")


async def within(seconds: float, request: Awaitable[T]) -> T:
    """Wait that long for a request to Discord, then raise TimeoutError and let it run on."""
    # `asyncio.wait_for` would tie an error into a cycle, and so keep its whole response in memory.
    async with asyncio.timeout(seconds):
        return await asyncio.shield(request)


class RateLimits:
    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        """For the client's `http_trace`."""
        self.trace.on_request_end.append(self._note_answer)
        self._buckets: LRUCache[Hashable, tuple[int, float]] = LRUCache(10_000)
        """How many requests each has left, and when it fills again."""
        self._requests: set[asyncio.Task[None]] = set()

    async def room_in(self, bucket: Hashable, requests: int) -> None:
        """Wait until a bucket has room for that many requests."""
        if seconds := self.wait_for(bucket, requests):
            await asyncio.sleep(seconds)

    def wait_for(self, bucket: Hashable, requests: int = 1) -> float:
        """Return the seconds until a bucket has room for that many requests."""
        left, fills_at = self._buckets.get(bucket, (requests, 0))
        return max(0, fills_at - time.monotonic()) if left < requests else 0

    async def create(
        self, bucket: Hashable, request: Callable[[], Awaitable[discord.abc.Snowflake]]
    ) -> int:
        """Make a request that creates or edits something, and return its ID once Discord has."""
        created: asyncio.Future[int] = asyncio.get_running_loop().create_future()

        async def run() -> None:
            _creating.set((bucket, created))
            try:
                made = await request()
            except Exception as error:
                if not created.done():
                    created.set_exception(error)
            else:
                if not created.done():
                    created.set_result(made.id)

        task = asyncio.create_task(run())
        self._requests.add(task)
        task.add_done_callback(self._requests.discard)
        return await created

    async def _note_answer(
        self, _session: object, _context: object, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        response, creating = ended.response, _creating.get(None)
        if creating is None or "X-RateLimit-Reset-After" not in response.headers:
            return
        bucket, created = creating
        left = int(response.headers.get("X-RateLimit-Remaining", 0))
        fills_in = float(response.headers["X-RateLimit-Reset-After"])
        self._buckets[bucket] = left, time.monotonic() + fills_in
        if response.ok and left <= 1:  # another request on its way may take the last one
            made = await response.json()
            if not created.done():
                created.set_result(int(made["id"]))
