"""Stops the clocks of the servers that Discord cannot reach just now, and no others."""

import discord

from bot.chat.framework.app import App, Part
from bot.chat.reconnect import ReconnectingBot

_SHARD, _SERVER = "shard", "server"
_LONGEST_UNNOTICED = 150
"""Seconds. A longer silence is the process being frozen, when the clocks stood still anyway."""


class Outages(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._cut_off: dict[int, list[int]] = {}
        """The servers of each shard that is down. discord.py forgets them if it starts afresh."""
        assert isinstance(app.client, ReconnectingBot)
        self._client = app.client
        self.core.deadlines.check_connection = self._check_connection
        listen = app.client.add_listener
        listen(self._shard_down, "on_shard_disconnect")
        listen(self._shard_up, "on_shard_resumed")
        listen(self._shard_up, "on_shard_ready")
        listen(self._server_down, "on_guild_unavailable")
        for event in ("on_guild_available", "on_guild_join", "on_guild_remove"):
            listen(self._server_up, event)

    async def start(self) -> None:
        self._stop_the_unavailable()

    async def _check_connection(self, server_id: int) -> None:
        """A network can die without a word, which discord.py takes a minute or two to notice."""
        server = self._client.get_guild(server_id)
        if server and not await self._client.answers(server.shard_id):
            await self._shard_down(server.shard_id)

    async def _shard_down(self, shard_id: int) -> None:
        servers = [server.id for server in self.app.client.guilds if server.shard_id == shard_id]
        self._cut_off[shard_id] = list({*servers, *self._cut_off.get(shard_id, ())})
        ago = min(self._client.silence(shard_id), _LONGEST_UNNOTICED)
        self.core.uptime.stop(servers, _SHARD, ago)

    async def _shard_up(self, shard_id: int) -> None:
        self._stop_the_unavailable()
        self.core.uptime.resume(self._cut_off.pop(shard_id, ()), _SHARD)

    async def _server_down(self, server: discord.Guild) -> None:
        self.core.uptime.stop([server.id], _SERVER)

    async def _server_up(self, server: discord.Guild) -> None:
        self.core.uptime.resume([server.id], _SERVER)

    def _stop_the_unavailable(self) -> None:
        servers = self.app.client.guilds
        self.core.uptime.stop((server.id for server in servers if server.unavailable), _SERVER)
