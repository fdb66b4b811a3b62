"""Notices that a channel or thread is deleted, so that nothing more is posted there."""

import discord
from cachetools import LRUCache

from bot.chat.framework.app import App, Part
from bot.domain.place import Place


class Deletions(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._gone: LRUCache[int, bool] = LRUCache(10_000)
        app.client.add_listener(self._channel_deleted, "on_guild_channel_delete")
        app.client.add_listener(self._thread_deleted, "on_raw_thread_delete")

    def is_gone(self, place: Place) -> bool:
        return place.channel_id in self._gone or place.parent_id in self._gone

    async def channel_gone(self, channel_id: int) -> None:
        self._gone[channel_id] = True
        await self.service.moderation.channel_gone(channel_id)

    async def _channel_deleted(self, channel: discord.abc.GuildChannel) -> None:
        await self.channel_gone(channel.id)

    async def _thread_deleted(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self.channel_gone(payload.thread_id)
