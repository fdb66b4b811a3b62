"""The one watcher of channels. It notices that one in use is deleted, locked or hidden, or back."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Protocol

import discord
from cachetools import LRUCache
from discord.abc import GuildChannel
from discord.ext import commands

from bot.chat.framework.audience import everyone_sees
from bot.chat.framework.channels import Channels, is_passing
from bot.chat.framework.post import UNDELIVERED
from bot.matches.model.place import Place
from bot.runtime.jobs import Jobs, TryLater
from bot.runtime.outbox import Outbox

log = logging.getLogger(__name__)

_LOOKS_AT_ONCE = 100
"""Each takes memory while it waits, and its read of the database goes ahead of later moves."""


class Loss(Enum):
    DELETED = auto()
    LOCKED = auto()
    """A thread is locked, or a channel takes no boards. That channel's threads may still work."""
    HIDDEN = auto()


_LOSSES = {10003: Loss.DELETED, 50083: Loss.LOCKED, 160005: Loss.LOCKED}


def loss_in(error: Exception) -> Loss | None:
    """Return what Discord's error says has become of the channel, if anything."""
    return _LOSSES.get(getattr(error, "code", 0))


class ChannelUser(Protocol):
    """Something that lives in channels, such as matches. It may be told the same thing twice."""

    async def places(self) -> Iterable[Place]:
        """Return the channels and threads that it needs now."""

    async def lost(self, place: Place, loss: Loss, *, was_public: bool) -> None:
        """Deal with a loss. A channel that is deleted or hidden takes its threads with it."""

    async def usable(self, place: Place) -> bool:
        """Take up a channel again if it was lost. Return whether it is needed."""


class ChannelWatcher:
    def __init__(
        self, client: commands.AutoShardedBot, channels: Channels, jobs: Jobs, outbox: Outbox
    ) -> None:
        self._client = client
        self._channels = channels
        self._jobs = jobs
        self._outbox = outbox
        self._users: list[ChannelUser] = []
        self._changed_servers: set[int] = set()
        self._deleted_threads: LRUCache[int, bool] = LRUCache(10_000)
        listen = client.add_listener
        listen(self._channel_deleted, "on_guild_channel_delete")
        listen(self._thread_deleted, "on_raw_thread_delete")
        listen(self._thread_changed, "on_raw_thread_update")
        listen(self._server_back, "on_guild_available")
        listen(self._server_back, "on_guild_join")
        listen(self._role_deleted, "on_guild_role_delete")
        for event in ("on_guild_channel_update", "on_guild_role_update", "on_member_update"):
            listen(self._permissions_changed, event)

    def watch_for(self, user: ChannelUser) -> None:
        self._users.append(user)

    def catch_up(self, servers: Iterable[discord.Guild]) -> None:
        """Look at the servers' channels in use. Discord tells nothing of what the bot missed."""
        self._changed_servers.update(server.id for server in servers)
        self._jobs.submit("changed servers", self._look_at_servers)

    def saw_deleted(self, thread_id: int) -> bool:
        return thread_id in self._deleted_threads

    def report(self, place: Place, loss: Loss, channel: GuildChannel | None = None) -> None:
        """Tell every user of a loss. `channel` is the deleted one, which no cache holds now."""
        server = self._client.get_guild(place.server_id)
        if server and channel is None:
            thread = server.get_thread(place.channel_id)
            parent_id = thread.parent_id if thread else place.parent_id
            channel = server.get_channel(parent_id or place.channel_id)
        was_public = loss is not Loss.HIDDEN and channel is not None and everyone_sees(channel)

        async def tell() -> None:
            for user in self._users:
                await user.lost(place, loss, was_public=was_public)

        self._jobs.submit(("channel", place.channel_id), tell)

    async def _channel_deleted(self, channel: GuildChannel) -> None:
        self.report(Place(channel.guild.id, channel.id), Loss.DELETED, channel)

    async def _thread_deleted(self, event: discord.RawThreadDeleteEvent) -> None:
        self._deleted_threads[event.thread_id] = True
        if self._client.get_channel(event.parent_id):  # or else it went with its channel
            self.report(Place(event.guild_id, event.thread_id, event.parent_id), Loss.DELETED)

    async def _thread_changed(self, event: discord.RawThreadUpdateEvent) -> None:
        place = Place(event.guild_id, event.thread_id, event.parent_id)
        state = event.data["thread_metadata"]
        if state.get("locked"):
            self.report(place, Loss.LOCKED)
        else:
            keep = partial(self._keep_open, place, archived=state["archived"])
            self._jobs.submit(("channel", place.channel_id), keep)

    async def _server_back(self, server: discord.Guild) -> None:
        if self._client.is_ready():
            self.catch_up([server])
            self._outbox.retry(server.id)

    async def _role_deleted(self, role: discord.Role) -> None:
        await self._server_back(role.guild)

    async def _permissions_changed(
        self, _: object, changed: GuildChannel | discord.Role | discord.Member
    ) -> None:
        await self._server_back(changed.guild)

    async def _look_at_servers(self) -> None:
        places = {place for user in self._users for place in await user.places()}
        servers, self._changed_servers = self._changed_servers, set()
        for number, place in enumerate((p for p in places if p.server_id in servers), 1):
            job = "look at", place.channel_id
            self._jobs.submit(job, partial(self._look_at, place))
            if number % _LOOKS_AT_ONCE == 0:
                with suppress(TimeoutError):  # a channel that is slow must not hold up the rest
                    await asyncio.wait_for(self._jobs.finished(job), 1)

    async def _look_at(self, place: Place) -> None:
        server = self._client.get_guild(place.server_id)
        if server is None or server.unavailable:
            return  # it is looked at when it is back
        if not self._channels.permissions_in(place).view_channel:
            self.report(place, Loss.HIDDEN)
            return
        try:
            channel = server.get_channel_or_thread(place.channel_id)
            channel = channel or await server.fetch_channel(place.channel_id)
        except UNDELIVERED as error:
            loss = Loss.HIDDEN if isinstance(error, discord.Forbidden) else loss_in(error)
            if loss:
                self.report(place, loss)
                return
            log.warning("Could not look at channel %s: %r", place.channel_id, error)
            raise TryLater from error
        if getattr(channel, "locked", False):
            self.report(place, Loss.LOCKED)
            return
        await self._keep_open(place, archived=getattr(channel, "archived", False))

    async def _keep_open(self, place: Place, *, archived: bool) -> None:
        granted = self._channels.permissions_in(place)
        if not (granted.send_messages_in_threads if place.parent_id else granted.send_messages):
            return
        # A turn can outlast a quiet thread, and buttons and commands fail in an archived one.
        if any([await user.usable(place) for user in self._users]) and archived:
            try:
                await self._client.http.edit_channel(place.channel_id, archived=False)
            except UNDELIVERED as error:
                log.warning("Could not reopen thread %s: %r", place.channel_id, error)
                if is_passing(error):
                    raise TryLater from error
