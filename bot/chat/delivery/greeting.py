"""Says how to start a match, once, on joining a server."""

import logging

import discord

from bot.chat.framework.app import App
from bot.chat.framework.post import Post
from bot.chat.framework.servers import open_channel
from bot.matches.model.place import Place
from bot.runtime.i18n import _
from bot.runtime.outbox import Outgoing

log = logging.getLogger(__name__)

_GREETING = "greeting"


class Greeting:
    def __init__(self, app: App) -> None:
        self._app = app
        app.poster.handle(_GREETING, self._greet)
        app.client.add_listener(self._joined, "on_guild_join")
        app.client.add_listener(self._removed, "on_guild_remove")

    async def _joined(self, server: discord.Guild) -> None:
        log.info("Joined the server %s.", server.id)
        if channel_id := await open_channel(self._app.core, server):
            await self._app.core.outbox.put(_GREETING, server.id, Place(server.id, channel_id))

    async def _greet(self, item: Outgoing) -> None:
        text = _(
            "🎲 Hello! `/challenge` a friend to backgammon, or challenge me to play the computer. "
            "`/help` shows the rest, and moderators can check a channel with `/status`."
        )
        await self._app.channels.send(item.channel_id, Post(text), item.id)

    async def _removed(self, server: discord.Guild) -> None:
        log.info(
            "Removed from the server %s. `backgammon-bot forget %s` deletes its data.",
            server.id,
            server.id,
        )
