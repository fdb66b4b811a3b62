"""Keeps each shard trying to reach Discord for as long as an outage lasts.

discord.py's own shards give up on a socket that closes before HELLO, retry some failures without a
pause, and recurse at a start until the stack runs out. Replacing their loop takes three
private names: the client's shards, and a socket's `_keep_alive` and `_close_code`. So
pyproject.toml allows only the minor version that `tests/process` has passed on.
"""

import asyncio
import logging
import math
import random
import time
from contextlib import suppress
from typing import Any, NamedTuple

import aiohttp
import discord
import yarl
from discord.ext import commands
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.shard import Shard

from bot.chat.heartbeats import Heartbeats

log = logging.getLogger(__name__)

LONGEST_PAUSE = 120
"""Seconds. It keeps a day of failures under the 1,000 connections that cost a bot its token."""
TIME_TO_ANSWER = 15.0
_INSIDE_DISCORD = 0.25
"""Seconds allowed for an action to get from Discord's door to the gateway."""
_BETWEEN_QUESTIONS = 0.75
"""Seconds. Discord closes a connection that sends 120 frames in a minute."""
_TIME_TO_CONNECT = 60
_SENT_BY_DISCORD = (1000, 1001, *range(4000, 5000))
"""Close codes that show a connection to have worked until its end."""
_TRIES_TO_RESUME = 4
_LOST = (ReconnectWebSocket, discord.ConnectionClosed, aiohttp.ClientError, OSError)


class Silence(NamedTuple):
    """The time since Discord last sent a shard anything."""

    seconds: float = 0
    is_trouble: bool = False
    """A heartbeat has gone unanswered, so the servers are not merely quiet."""


def pause_after(tries: int) -> float:
    """Return the seconds to wait before reconnecting.

    The first try has no wait, since Discord itself asks for a new connection now and then.
    """
    if tries < 1:
        return 0
    return min(1 << (tries - 1), LONGEST_PAUSE) * random.uniform(1, 1.25)


def _is_final(error: Exception) -> bool:
    """Return whether no retry can mend the error, as with a wrong token."""
    return isinstance(error, discord.ConnectionClosed) and error.code != 1000


class _Connector:
    """Opens one shard's sockets, pausing for longer after each failure."""

    def __init__(self, client: discord.Client, shard_id: int, gateway: yarl.URL) -> None:
        self._client = client
        self._shard_id = shard_id
        self._gateway = gateway
        self._tries = -1  # the start is not held against the first reconnection
        self._opened_at = 0.0

    async def reopen(self, lost: DiscordWebSocket) -> DiscordWebSocket:
        if time.monotonic() - self._opened_at > LONGEST_PAUSE:
            self._tries = 0  # only a connection that held shows that the trouble was over
        return await self.open(lost)

    async def open(
        self, lost: DiscordWebSocket | None = None, *, initial: bool = False
    ) -> DiscordWebSocket:
        failures = 0
        while True:
            await asyncio.sleep(pause_after(self._tries))
            self._tries += 1
            how: dict[str, Any] = {"gateway": self._gateway, "initial": initial}
            # A resumed session is sent the events it missed, but its address may be what is down.
            if lost and lost.session_id and failures < _TRIES_TO_RESUME:
                how = {"gateway": lost.gateway, "session": lost.session_id}
                how |= {"sequence": lost.sequence, "resume": True}
            try:
                async with asyncio.timeout(_TIME_TO_CONNECT):
                    socket = await DiscordWebSocket.from_client(
                        self._client, shard_id=self._shard_id, **how
                    )
            except _LOST as error:
                if _is_final(error):
                    raise
                failures += 1
                cause = "closed at once" if isinstance(error, ReconnectWebSocket) else error
                log.warning(
                    "Shard %d cannot reach Discord (%s), and will keep trying.",
                    self._shard_id,
                    str(cause) or "no answer",
                )
            else:
                self._opened_at = time.monotonic()
                return socket


class _PersistentShard(Shard):
    def __init__(
        self,
        socket: DiscordWebSocket,
        client: discord.AutoShardedClient,
        failure: asyncio.Future[None],
        connector: _Connector,
    ) -> None:
        super().__init__(socket, client, lambda _: None)
        self._bot = client
        self._failure = failure
        self._connector = connector
        self.heartbeats = Heartbeats(socket)
        self._asking = asyncio.Lock()
        self._asked_at = -math.inf
        self._closing: asyncio.Task[None] | None = None

    async def caught_up(self, moment: float) -> bool:
        """Wait for all that Discord sent before `moment`. If it never comes, connect anew."""
        async with self._asking:  # one answer serves all who wait
            if self.heartbeats.caught_up_to >= moment:
                return True
            await asyncio.sleep(max(moment, self._asked_at + _BETWEEN_QUESTIONS) - time.monotonic())
            socket, heartbeats = self.ws, self.heartbeats
            if socket._keep_alive is None or not socket.open:
                return False
            self._asked_at = time.monotonic()
            with suppress(*_LOST):
                async with asyncio.timeout(TIME_TO_ANSWER):
                    await heartbeats.send(socket._keep_alive.beat())
                    await heartbeats.wait_for(self._asked_at)
                    return True
            self._closing = asyncio.create_task(socket.close())
            return False

    async def worker(self) -> None:
        try:
            while not self._bot.is_closed():
                try:
                    await self.ws.poll_event()
                except _LOST as error:
                    if (
                        self.ws._close_code is None
                        and self.ws.socket.close_code in _SENT_BY_DISCORD
                    ):
                        self.heartbeats.heard_at = time.monotonic()
                    self._bot.dispatch("shard_disconnect", self.id)
                    if _is_final(error):
                        raise
                    await self._come_back()
        except Exception as error:
            if not self._failure.done():
                self._failure.set_exception(error)

    async def _come_back(self) -> None:
        log.info("Shard %d lost its connection to Discord.", self.id)
        since = time.monotonic()
        await self.ws.close()  # which also stops its heartbeat thread
        self.ws = await self._connector.reopen(self.ws)
        self.heartbeats = Heartbeats(self.ws)
        log.info("Shard %d is connected again after %.0f s.", self.id, time.monotonic() - since)


class ReconnectingBot(commands.AutoShardedBot):
    async def connect(self, *, reconnect: bool = True) -> None:
        """Stay connected until the bot is closed. Raise what a shard cannot recover from."""
        self._failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        running = asyncio.create_task(super().connect(reconnect=reconnect))
        try:
            ends = [running, self._failure]
            done, _ = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        finally:
            running.cancel()
        done.pop().result()

    def silence(self, shard_id: int) -> Silence:
        if (shard := self._shard(shard_id)) is None:
            return Silence()
        heartbeats = shard.heartbeats
        return Silence(time.monotonic() - heartbeats.heard_at, not heartbeats.are_answered)

    async def caught_up(self, shard_id: int, ago: float) -> bool:
        """Wait for all that Discord had received `ago` seconds ago. Return False if cut off."""
        shard = self._shard(shard_id)
        return shard is None or await shard.caught_up(time.monotonic() - ago + _INSIDE_DISCORD)

    def _shard(self, shard_id: int) -> _PersistentShard | None:
        """Return the shard, or None where a simulator stands in for the gateway."""
        shard = vars(self)["_AutoShardedClient__shards"].get(shard_id)
        return shard if isinstance(shard, _PersistentShard) else None

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        connector = _Connector(self, shard_id, gateway)
        socket = await connector.open(initial=initial)
        shard = _PersistentShard(socket, self, self._failure, connector)
        vars(self)["_AutoShardedClient__shards"][shard_id] = shard
        shard.launch()
