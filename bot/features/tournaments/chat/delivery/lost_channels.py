"""Notices that a tournament's channel is deleted, or one of its threads is lost."""

from contextlib import suppress
from functools import partial

import discord

from bot.chat.framework.app import App, Part
from bot.chat.framework.post import UNDELIVERED
from bot.features.tournaments.service import Tournaments


class LostChannels(Part):
    def __init__(self, app: App, tournaments: Tournaments) -> None:
        super().__init__(app)
        self._tournaments = tournaments
        app.client.add_listener(self._channel_deleted, "on_guild_channel_delete")
        app.client.add_listener(self._thread_deleted, "on_raw_thread_delete")
        app.client.add_listener(self._thread_changed, "on_raw_thread_update")

    async def _channel_deleted(self, channel: discord.abc.GuildChannel) -> None:
        async def cancel() -> None:
            for each in await self._tournaments.lookup.in_server(channel.guild.id):
                if each.place.channel_id == channel.id and each.stage.is_live:
                    await self._tournaments.organising.cancel(each.id, None)

        self.core.jobs.submit(("tournament channel lost", channel.id), cancel)

    async def _thread_deleted(self, payload: discord.RawThreadDeleteEvent) -> None:
        self._replace(payload.thread_id)

    async def _thread_changed(self, payload: discord.RawThreadUpdateEvent) -> None:
        state = payload.data["thread_metadata"]
        if state.get("locked"):
            self._replace(payload.thread_id)
        elif state["archived"]:
            reopen = partial(self._reopen, payload.thread_id)
            self.core.jobs.submit(("tournament thread archived", payload.thread_id), reopen)

    async def _reopen(self, thread_id: int) -> None:
        """A round can outlast a quiet thread, and Ready fails in an archived one."""
        if found := await self._tournaments.lookup.in_thread(thread_id):
            edition = await self._tournaments.lookup.find(found[0])
            if any(fixture.id == found[1] for fixture in edition.waiting):
                with suppress(*UNDELIVERED):  # the reminder reopens it too
                    await self.app.client.http.edit_channel(thread_id, archived=False)

    def _replace(self, thread_id: int) -> None:
        lost = partial(self._tournaments.fixtures.thread_lost, thread_id)
        self.core.jobs.submit(("tournament thread lost", thread_id), lost)
