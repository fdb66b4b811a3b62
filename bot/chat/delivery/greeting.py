"""Says how to start a match, once, on joining a server."""

import logging

import discord

from bot.chat.framework.app import App, Part
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.servers import open_channel
from bot.runtime.i18n import _, speaking

log = logging.getLogger(__name__)


class Greeting(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        app.client.add_listener(self._joined, "on_guild_join")
        app.client.add_listener(self._removed, "on_guild_remove")

    async def _joined(self, server: discord.Guild) -> None:
        log.info("Joined the server %s.", server.id)
        if (channel_id := await open_channel(self.app, server)) is None:
            return
        with speaking((await self.core.settings.config(server.id)).language):
            text = _(
                "🎲 Hello! `/challenge` a friend to backgammon, or name me to play the computer. "
                "`/help` shows the rest, and moderators can check a channel with `/status`."
            )
        try:
            await self.app.channels.send(channel_id, Post(text), f"hi:{server.id}")
        except UNDELIVERED as error:
            log.warning("Could not greet server %s: %s", server.id, str(error) or "no answer")

    async def _removed(self, server: discord.Guild) -> None:
        log.info(
            "Removed from the server %s. `backgammon-bot forget %s` deletes its data.",
            server.id,
            server.id,
        )
