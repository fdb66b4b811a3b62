"""Opens one thread for a pairing, as soon as Discord allows and never a second."""

import asyncio
import logging
from contextlib import suppress

import discord
from cachetools import LRUCache

from bot.chat.framework.app import App
from bot.chat.framework.channels import PATIENCE
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.permissions import NAMES
from bot.features.tournaments.chat.cards import bold_name
from bot.features.tournaments.chat.notices import thread_name
from bot.features.tournaments.model.edition import Edition, Fixture
from bot.features.tournaments.service import Tournaments
from bot.matches.model.place import Place
from bot.runtime.i18n import _

log = logging.getLogger(__name__)

_NEEDED = ("view_channel", "create_public_threads", "send_messages_in_threads")
_LOOK_AGAIN = 60
"""Seconds between looks at a missing permission, which cost no request."""


class ThreadOpener:
    def __init__(self, app: App, tournaments: Tournaments) -> None:
        self._app = app
        self._tournaments = tournaments
        self._limited_until: LRUCache[int, float] = LRUCache(10_000)
        self._complained: set[int] = set()

    def lacks(self, edition: Edition) -> list[str]:
        """The permissions for its threads that the bot has not got."""
        server_id, channel_id = edition.place[:2]
        granted = self._app.permissions_in(Place(server_id, 0, channel_id))
        return [flag for flag in _NEEDED if not getattr(granted, flag)]

    async def is_permitted(self, edition: Edition) -> bool:
        """If not, it says so once, and the tournament is published again later."""
        missing = [NAMES[flag] for flag in self.lacks(edition)]
        if not missing:
            self._complained.discard(edition.id)
        elif edition.id not in self._complained:
            self._complained.add(edition.id)
            text = _(
                "{tournament} waits until a moderator gives me {permission} here.",
                tournament=bold_name(edition),
                permission=missing[0],
            )
            with suppress(*UNDELIVERED):
                await self._app.channels.send(
                    edition.place.channel_id, Post(text), f"tp{edition.id}:{edition.revision}"
                )
        if missing:
            await self._tournaments.outbox.retry_in(edition.id, _LOOK_AGAIN)
        return not missing

    async def open(
        self, channel: discord.TextChannel, edition: Edition, fixture: Fixture
    ) -> int | None:
        """None if Discord will not have it yet. The tournament is published again later."""
        name, now = thread_name(edition, fixture), self._app.core.time.monotonic
        thread = await self._left_over(channel, name)
        if thread is None and now() >= self._limited_until.get(channel.id, 0):
            try:
                async with asyncio.timeout(2 * PATIENCE):
                    thread = await channel.create_thread(
                        name=name,
                        type=discord.ChannelType.public_thread,
                        auto_archive_duration=10080,
                    )
            except UNDELIVERED as error:
                log.warning("Could not open a thread in %s: %r", channel.id, error)
                passing = 5 if getattr(error, "status", 500) >= 500 else _LOOK_AGAIN
                self._limited_until[channel.id] = now() + getattr(error, "retry_after", passing)
        if thread is None:
            await self._tournaments.outbox.retry_in(
                edition.id, self._limited_until[channel.id] - now()
            )
            return None
        await self._tournaments.fixtures.thread_opened(edition.id, fixture.id, thread.id)
        return thread.id

    async def _left_over(self, channel: discord.TextChannel, name: str) -> discord.Thread | None:
        """One that was opened just before a crash, or whose answer was lost."""
        for thread in channel.threads:
            is_unused = not thread.message_count and thread.last_message_id is None
            is_ours = thread.name == name and thread.owner_id == channel.guild.me.id
            if is_ours and is_unused and not await self._tournaments.lookup.in_thread(thread.id):
                return thread
        return None
