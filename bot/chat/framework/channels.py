"""Posting and editing with nobody to answer. No call waits for long, whatever Discord does."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord
from cachetools import LRUCache

from bot.chat.framework.post import UNDELIVERED, Post

PATIENCE = 20
"""Seconds for one call, with discord.py's own retries."""
UNKNOWN_CHANNEL = 10003


class Channels:
    def __init__(self, client: discord.Client, monotonic: Callable[[], float]) -> None:
        self._client = client
        self._monotonic = monotonic
        self._limited_until: LRUCache[int, float] = LRUCache(10_000)

    async def send(self, channel_id: int, post: Post, nonce: str) -> int:
        """For a few minutes Discord drops a post that repeats a `nonce`, of up to 25 characters."""
        channel = self._client.get_partial_messageable(channel_id)
        async with self._calling(channel_id):
            try:
                return (await channel.send(nonce=nonce, **post.to_send())).id
            except UNDELIVERED as error:
                # discord.py retries most passing faults itself, but not a 503.
                if isinstance(error, discord.RateLimited) or getattr(error, "status", 500) < 500:
                    raise
            return (await channel.send(nonce=nonce, **post.to_send())).id

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        async with self._calling(channel_id):
            await self._message(channel_id, message_id).edit(**post.to_edit())

    async def strip(self, channel_id: int, message_id: int, text: str | None) -> None:
        """Takes a message's buttons off, and keeps its picture."""
        async with self._calling(channel_id):
            content = text or discord.utils.MISSING
            await self._message(channel_id, message_id).edit(content=content, view=None)

    async def delete(self, channel_id: int, message_id: int) -> None:
        async with self._calling(channel_id):
            await self._message(channel_id, message_id).delete()

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)

    @asynccontextmanager
    async def _calling(self, channel_id: int) -> AsyncIterator[None]:
        if (left := self._limited_until.get(channel_id, 0) - self._monotonic()) > 0:
            raise discord.RateLimited(left)
        try:
            async with asyncio.timeout(PATIENCE):
                yield
        except discord.RateLimited as limit:
            self._limited_until[channel_id] = self._monotonic() + limit.retry_after
            raise
