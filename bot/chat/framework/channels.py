"""Posts, edits and opens threads in channels, and knows what the bot may do in each."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import discord
from cachetools import TTLCache

from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.rate_limits import PATIENCE, RateLimits, within
from bot.chat.permissions import PERMISSIONS
from bot.matches.model.place import Place
from bot.runtime.i18n import _
from bot.runtime.locks import KeyedLock

_UPLOADS_LIMITED = 400001
_TRY_UPLOADS_AGAIN = 3600
_WORTH_WAITING = 0.3
"""Seconds. A new board is better than an edited one, since it stands under what was typed."""
_LAST_EDITS = 3
"""With fewer than this left of a channel's limit, edits are spread out."""
_NAME_REFUSED = (20031, 200001)
"""Discord's codes for words that it, or the server's AutoMod, does not allow."""


def is_passing(error: Exception) -> bool:
    """Return whether a failed call may well succeed if it is only made again."""
    status: int = getattr(error, "status", 500)
    return status >= 500 or status == 429


def _edits_in(channel_id: int) -> tuple[str, int]:
    """Return the bucket of a channel's edits. That of its posts is the channel's ID."""
    return "edits", channel_id


class Channels:
    def __init__(
        self, client: discord.Client, limits: RateLimits, monotonic: Callable[[], float]
    ) -> None:
        self._client = client
        self._limits = limits
        self._chatter = KeyedLock[int]()
        self._no_uploads: TTLCache[int, bool] = TTLCache(10_000, _TRY_UPLOADS_AGAIN, monotonic)

    def permissions_in(self, place: Place) -> discord.Permissions:
        """Return the bot's permissions. Where it cannot tell, assume those it was invited with."""
        server = self._client.get_guild(place.server_id)
        channel = server and server.get_channel(place.parent_id or place.channel_id)
        if not (server and channel and server.me):
            return PERMISSIONS
        if place.parent_id is None:
            return channel.permissions_for(server.me)
        # A channel's own answer drops Attach Files wherever Send Messages is denied, although
        # its threads go by Send Messages in Threads.
        return discord.abc.GuildChannel.permissions_for(channel, server.me)

    def can_attach(self, place: Place) -> bool:
        return self.permissions_in(place).attach_files and self.takes_uploads(place.server_id)

    def takes_uploads(self, server_id: int) -> bool:
        """Return False if Discord has lately refused a file there, whatever the permissions."""
        return server_id not in self._no_uploads

    def note_refused_upload(self, server_id: int, error: Exception) -> bool:
        """Return whether the error says that the server takes no uploads, and remember if so."""
        if refused := getattr(error, "code", None) == _UPLOADS_LIMITED:
            self._no_uploads[server_id] = True
        return refused

    async def send(self, channel_id: int, post: Post, nonce: object, **options: Any) -> int:
        """Post anything but a live board, and return the message's ID.

        For a few minutes Discord drops a post that repeats a `nonce`, of up to 25 characters.
        """
        async with self.behind_boards(channel_id):
            return await self.send_board(channel_id, post, nonce, **options)

    async def send_board(self, channel_id: int, post: Post, nonce: object, **options: Any) -> int:
        """Post ahead of whatever else waits for the channel."""
        channel = self._client.get_partial_messageable(channel_id)
        options["nonce"] = None if nonce is None else str(nonce)

        async def request() -> discord.Message:
            try:
                return await channel.send(**post.to_send(), **options)
            except UNDELIVERED as error:
                # discord.py retries most passing faults itself, but not a 503.
                if nonce is None or getattr(error, "status", 500) < 500:
                    raise
            return await channel.send(**post.to_send(), **options)

        return await self._limits.create(channel_id, request)

    async def pace_edits(self, channel_id: int) -> None:
        """If posts are limited and few edits are left, sleep for a share of the wait.

        That spreads the last edits out, so that no single wait is long.
        """
        wait_for, edits = self._limits.wait_for, _edits_in(channel_id)
        if self._is_edit_sooner(channel_id) and (refills_in := wait_for(edits, _LAST_EDITS)):
            share = min(refills_in, wait_for(channel_id)) / _LAST_EDITS
            await asyncio.sleep(wait_for(edits) or share)

    def _is_edit_sooner(self, channel_id: int) -> bool:
        wait_for = self._limits.wait_for
        return wait_for(channel_id) > wait_for(_edits_in(channel_id)) + _WORTH_WAITING

    async def send_or_edit(self, channel_id: int, post: Post, nonce: object, old: int) -> int:
        """Post a board. If the channel's limit would hold that up, edit the message `old` instead.

        Edits have a limit of their own.
        """
        if self._is_edit_sooner(channel_id):
            with suppress(*UNDELIVERED):
                edit = partial(self._message(channel_id, old).edit, **post.to_edit())
                return await self._limits.create(_edits_in(channel_id), edit)
        return await self.send_board(channel_id, post, nonce)

    @asynccontextmanager
    async def behind_boards(self, channel_id: int) -> AsyncIterator[None]:
        """Wait for a turn to post that leaves the last of the channel's rate limit for a board."""
        async with self._chatter(channel_id):
            await self._limits.room_in(channel_id, requests=2)
            yield

    async def room_for_a_thread(self, channel_id: int) -> None:
        await self._limits.room_in(("threads", channel_id), requests=1)

    async def open_thread(self, channel: discord.TextChannel, name: str) -> int:
        """Open a public thread, under a neutral name if `name` is not allowed."""
        kinds = discord.ChannelType
        kind = kinds.news_thread if channel.is_news() else kinds.public_thread
        create = partial(channel.create_thread, type=kind, auto_archive_duration=10080)
        bucket = "threads", channel.id
        try:
            return await self._limits.create(bucket, partial(create, name=name))
        except discord.HTTPException as error:
            if error.code not in _NAME_REFUSED:
                raise
        return await self._limits.create(bucket, partial(create, name=neutral_thread_name()))

    async def edit(self, channel_id: int, message_id: int, post: Post) -> None:
        await within(PATIENCE, self._message(channel_id, message_id).edit(**post.to_edit()))

    async def strip(self, channel_id: int, message_id: int, text: str | None) -> None:
        """Take a message's buttons off, and keep its picture."""
        content = text or discord.utils.MISSING
        await within(
            PATIENCE, self._message(channel_id, message_id).edit(content=content, view=None)
        )

    async def delete(self, channel_id: int, message_id: int) -> None:
        await within(PATIENCE, self._message(channel_id, message_id).delete())

    def _message(self, channel_id: int, message_id: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel_id).get_partial_message(message_id)


def neutral_thread_name() -> str:
    # Translators: the name of a thread, when the players' names are not allowed in it.
    return _("Backgammon match")
