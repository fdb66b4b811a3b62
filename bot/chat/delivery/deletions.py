"""Notices that a match's channel is deleted, or its thread locked or archived."""

import logging
from collections.abc import Sequence
from functools import partial

import discord
from cachetools import LRUCache

from bot.backgammon.rules import Color
from bot.chat.framework.app import App, Part
from bot.chat.framework.channels import UNKNOWN_CHANNEL
from bot.chat.framework.feature import NewHome
from bot.chat.framework.post import UNDELIVERED
from bot.chat.framework.servers import open_channel
from bot.chat.views.stranded import stranded_notice
from bot.matches.model.place import Place
from bot.matches.model.table import Table
from bot.runtime.i18n import speaking
from bot.runtime.jobs import TryLater

log = logging.getLogger(__name__)


class Deletions(Part):
    def __init__(self, app: App, new_homes: Sequence[NewHome]) -> None:
        super().__init__(app)
        self._new_homes = new_homes
        self._gone: LRUCache[int, bool] = LRUCache(10_000)
        self._started = False
        self.core.stranded.tell_players = self._tell_players
        app.client.add_listener(self._channel_deleted, "on_guild_channel_delete")
        app.client.add_listener(self._thread_deleted, "on_raw_thread_delete")
        app.client.add_listener(self._thread_changed, "on_raw_thread_update")
        app.client.add_listener(self._new_session, "on_shard_ready")

    async def start(self) -> None:
        self._started = True
        self.core.jobs.submit("missed channel changes", self._catch_up)

    def is_gone(self, place: Place) -> bool:
        return place.channel_id in self._gone or place.parent_id in self._gone

    async def channel_gone(self, channel_id: int) -> None:
        self._gone[channel_id] = True
        lost = partial(self.core.stranded.channel_lost, channel_id)
        self.core.jobs.submit(("channel", channel_id), lost)

    async def _channel_deleted(self, channel: discord.abc.GuildChannel) -> None:
        await self.channel_gone(channel.id)

    async def _thread_deleted(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self.channel_gone(payload.thread_id)

    async def _thread_changed(self, payload: discord.RawThreadUpdateEvent) -> None:
        state = payload.data["thread_metadata"]
        self._follow_soon(payload.thread_id, state["archived"], state.get("locked", False))

    def _follow_soon(self, thread_id: int, archived: bool, locked: bool) -> None:
        follow = partial(self._follow, thread_id, archived, locked)
        self.core.jobs.submit(("channel", thread_id), follow)

    async def _follow(self, thread_id: int, archived: bool, locked: bool) -> None:
        if await self.core.matches.open_id_in(thread_id) is None:
            return
        if locked:
            await self.core.stranded.channel_lost(thread_id)
            return
        await self.core.stranded.channel_back(thread_id)
        if archived:
            # A turn can outlast a quiet thread, and buttons and commands fail in an archived one.
            try:
                await self.app.client.http.edit_channel(thread_id, archived=False)
            except UNDELIVERED as error:
                _give_up_or_retry(error, f"reopen thread {thread_id}")

    async def _new_session(self, _: int) -> None:
        if self._started:
            await self.start()

    async def _catch_up(self) -> None:
        """Discord tells nothing of what happened while the bot was away, but lists what is left."""
        for place in await self.core.stranded.places_in_use():
            server = self.app.client.get_guild(place.server_id)
            if server is None or server.unavailable:
                continue
            try:
                channel = server.get_channel_or_thread(place.channel_id)
                channel = channel or await server.fetch_channel(place.channel_id)
            except UNDELIVERED as error:
                if getattr(error, "code", None) == UNKNOWN_CHANNEL:
                    await self.channel_gone(place.channel_id)
                else:
                    _give_up_or_retry(error, f"look at channel {place.channel_id}")
            else:
                if isinstance(channel, discord.Thread):
                    await self._follow(channel.id, channel.archived, channel.locked)

    async def _tell_players(self, table: Table, until: int) -> None:
        for rehome in self._new_homes:
            if await rehome(table):
                return
        server = self.app.client.get_guild(table.place.server_id)
        channel_id = server and await open_channel(self.app, server, table.place.parent_id)
        if not channel_id:
            return
        settings = self.core.settings
        people = table.deciders(*Color)
        pings = [person for person in people if (await settings.preferences(person)).pings]
        with speaking((await settings.config(table.place.server_id)).language):
            notice = stranded_notice(table, until, pings)
        try:
            await self.app.channels.send(channel_id, notice, f"lost:{table.id}:{table.revision}")
        except UNDELIVERED as error:
            _give_up_or_retry(error, f"post about match {table.id}")


def _give_up_or_retry(error: Exception, what: str) -> None:
    log.warning("Could not %s: %s", what, str(error) or "no answer")
    if not isinstance(error, discord.Forbidden | discord.NotFound):
        raise TryLater from error
