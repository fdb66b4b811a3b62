"""What lives as long as the bot does, and is shared by all its requests."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import discord
from cachetools import LRUCache
from discord.ext import commands

from bot.chat.framework.channels import Channels
from bot.chat.framework.poster import Poster
from bot.chat.framework.rate_limits import RateLimits
from bot.chat.framework.shown_buttons import ShownButtons
from bot.chat.framework.throttle import Throttle
from bot.chat.framework.watcher import ChannelWatcher
from bot.matches.core import Core
from bot.runtime.settings import Settings

_CLOCKS_AGREE = 1.0
"""Seconds. A delay that no request ever gets under is the host's clock being wrong."""


class Sent(NamedTuple):
    """Who made a request, and when Discord received it, on their server's uptime."""

    player_id: int
    server_id: int
    at: float


class Requests:
    """Keeps track of the requests in hand, by Discord's ID for them."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._wall_offset = 0.0
        self.closing = False
        self._seen: LRUCache[int, bool] = LRUCache(4_000)
        self._in_hand: dict[int, asyncio.Future[None]] = {}
        self._sent: dict[int, Sent] = {}
        self._delays: deque[float] = deque(maxlen=200)
        self._least_delay = math.inf

    def is_repeat(self, event_id: int) -> bool:
        seen, self._seen[event_id] = event_id in self._seen, True
        return seen

    def delay_of(self, event_id: int) -> float:
        """How long ago Discord received an event that has just arrived, as its ID tells."""
        now = discord.utils.utcnow().timestamp()
        offset = now - self._monotonic()
        if abs(offset - self._wall_offset) > _CLOCKS_AGREE:
            self._wall_offset = offset
            self._delays.clear()  # the host's clock has jumped
        delay = now - discord.utils.snowflake_time(event_id).timestamp()
        may_lose_least = not self._delays or self._delays[0] == self._least_delay
        self._delays.append(delay)
        least = min(self._delays) if may_lose_least else min(self._least_delay, delay)
        self._least_delay = least
        return delay if 0 <= least < _CLOCKS_AGREE else delay - least

    def note_post(self, message_id: int) -> None:
        """Learn from a post's ID how far the host's clock is off, so that lag is told from it."""
        self.delay_of(message_id)

    @contextmanager
    def in_hand(self, event_id: int, sent: Sent) -> Iterator[None]:
        self._sent[event_id] = sent
        self._in_hand[event_id] = asyncio.get_running_loop().create_future()
        try:
            yield
        finally:
            del self._sent[event_id]
            self._in_hand.pop(event_id).set_result(None)

    def end_of(self, event_id: int | None) -> asyncio.Future[None] | None:
        """Return a future that completes once a request is served, if it is in hand."""
        return None if event_id is None else self._in_hand.get(event_id)

    async def finished(self, event_id: int | None) -> None:
        if end := self.end_of(event_id):
            await asyncio.shield(end)

    async def finished_for(
        self, people: Collection[int], server_id: int, before: float, seconds: float
    ) -> None:
        """Wait up to `seconds` for what these people sent on a server `before` a moment."""
        theirs = [
            self._in_hand[event_id]
            for event_id, sent in self._sent.items()
            if sent.player_id in people and sent.server_id == server_id and sent.at < before
        ]
        if theirs:
            await asyncio.wait(theirs, timeout=seconds)

    async def drain(self, seconds: float) -> None:
        """Turns new requests away, and waits for those in hand."""
        self.closing = True
        if self._in_hand:
            await asyncio.wait(self._in_hand.values(), timeout=seconds)


class App:
    def __init__(
        self, client: commands.AutoShardedBot, core: Core, settings: Settings, limits: RateLimits
    ) -> None:
        self.client = client
        self.core = core
        self.settings = settings
        self.throttle = Throttle(core.time.monotonic)
        self.requests = Requests(core.time.monotonic)
        self.channels = Channels(client, limits, core.time.monotonic)
        self.watcher = ChannelWatcher(client, self.channels, core.jobs, core.outbox)
        self.poster = Poster(client, core, self.channels, self.watcher)
        self.buttons = ShownButtons(client, core.time.monotonic)
