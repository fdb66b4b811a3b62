"""Stops the clocks of players whom Discord keeps from playing, and no others."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

import discord

from bot.chat.framework.app import App
from bot.chat.framework.post import UNDELIVERED
from bot.chat.framework.servers import member_of
from bot.chat.reconnect import ReconnectingBot, Silence
from bot.matches.model.table import Table
from bot.matches.service.deadlines import Connection
from bot.matches.service.outages import replace_deleted_board
from bot.matches.service.requests import DamagedMatch

_SHARD, _SERVER = "shard", "server"
_LONGEST_UNNOTICED = 150
"""Seconds. A longer silence is the process being frozen, when the clocks stood still anyway."""
_LONGEST_REQUEST = 10


class Outages(Connection):
    def __init__(self, app: App) -> None:
        self._app = app
        self._core = app.core
        self._cut_off: dict[int, tuple[set[int], Silence]] = {}
        """The servers of each shard that is down. discord.py forgets them if it starts afresh."""
        assert isinstance(app.client, ReconnectingBot)
        self._client = app.client
        listen = app.client.add_listener
        listen(self._shard_down, "on_shard_disconnect")
        listen(self._shard_resumed, "on_shard_resumed")
        listen(self._shard_started_afresh, "on_shard_ready")
        listen(self._server_down, "on_guild_unavailable")
        for event in ("on_guild_available", "on_guild_join", "on_guild_remove"):
            listen(self._server_up, event)
        listen(self._message_deleted, "on_raw_message_delete")
        listen(self._messages_deleted, "on_raw_bulk_message_delete")

    def start(self) -> None:
        self._stop_the_unavailable()

    async def caught_up(self, server_id: int, moment: float, people: Collection[int] = ()) -> bool:
        server = self._client.get_guild(server_id)
        ago = self._core.uptime.now(server_id) - moment
        if server and not await self._client.caught_up(server.shard_id, ago):
            return False
        await self._app.requests.finished_for(people, server_id, moment, _LONGEST_REQUEST)
        return True

    async def silenced_until(self, table: Table) -> float | None:
        server = self._client.get_guild(table.place.server_id)
        if server is None or table.clock is None:
            return None
        people = table.deciders(table.clock.color)
        ends = await asyncio.gather(*(_timed_out_until(server, person) for person in people))
        return min(ends, default=0) or None

    async def _shard_down(self, shard_id: int) -> None:
        servers = {server.id for server in self._app.client.guilds if server.shard_id == shard_id}
        self._cut_off.setdefault(shard_id, (set(), self._client.silence(shard_id)))[0].update(
            servers
        )
        self._core.uptime.stop(servers, _SHARD)

    async def _shard_resumed(self, shard_id: int) -> None:
        self._shard_up(shard_id, lossy=False)

    async def _shard_started_afresh(self, shard_id: int) -> None:
        self._shard_up(shard_id, lossy=True)

    def _shard_up(self, shard_id: int, *, lossy: bool) -> None:
        self._stop_the_unavailable()
        servers, silence = self._cut_off.pop(shard_id, (set(), Silence()))
        # A resumed session is sent what it missed, so a server that was merely quiet lost nothing.
        unnoticed = min(silence.seconds, _LONGEST_UNNOTICED) if lossy or silence.is_trouble else 0
        self._core.uptime.resume(servers, _SHARD, lossy=lossy, unnoticed=unnoticed)
        self._core.alarm.ring()

    async def _server_down(self, server: discord.Guild) -> None:
        self._core.uptime.stop([server.id], _SERVER)

    async def _server_up(self, server: discord.Guild) -> None:
        self._core.uptime.resume([server.id], _SERVER)
        if server.id in self._core.uptime.breaks:
            self._core.alarm.ring()

    def _stop_the_unavailable(self) -> None:
        servers = self._app.client.guilds
        self._core.uptime.stop((server.id for server in servers if server.unavailable), _SERVER)

    async def _message_deleted(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, frozenset([event.message_id]))

    async def _messages_deleted(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, frozenset(event.message_ids))

    def _deleted(self, channel_id: int, message_ids: frozenset[int]) -> None:
        core = self._core

        async def replace_board() -> None:
            with suppress(DamagedMatch):
                item = await core.matches.open_in(channel_id)
                if item and (await core.boards.latest(item.id)).message_id in message_ids:
                    await replace_deleted_board(core.matches, core.uptime, item.id)

        core.jobs.submit(("deleted", message_ids), replace_board)


async def _timed_out_until(server: discord.Guild, player_id: int) -> float:
    """Return the end of the member's latest timeout, or 0 if none is known."""
    try:
        member = await member_of(server, player_id)
    except UNDELIVERED:
        return 0
    return member.timed_out_until.timestamp() if member and member.timed_out_until else 0
