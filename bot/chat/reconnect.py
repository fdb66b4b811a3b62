"""Keeps each shard trying to reach Discord for as long as an outage lasts.

discord.py's own shards give up on a socket that closes before HELLO, retry some failures without a
pause, and recurse at a start until the stack runs out. Replacing their loop takes four
private names: the client's shards and its queue of failures, and a socket's `_keep_alive` and
`_close_code`. So pyproject.toml allows only the minor version that `tests/process` has passed on.
"""

import asyncio
import logging
import random
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import aiohttp
import discord
import yarl
from discord.ext import commands
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.shard import EventItem, EventType, Shard

log = logging.getLogger(__name__)

LONGEST_PAUSE = 120
"""Seconds. It keeps a day of failures under the 1,000 connections that cost a bot its token."""
TIME_TO_ANSWER = 5.0
_JUST_NOW = 1.0
_TIME_TO_CONNECT = 60
_SENT_BY_DISCORD = (1000, 1001, *range(4000, 5000))
"""Close codes that show a connection to have worked until its end."""
_TRIES_TO_RESUME = 4
_LOST = (ReconnectWebSocket, discord.ConnectionClosed, aiohttp.ClientError, OSError)


def pause_after(tries: int) -> float:
    """None before the first try, since Discord itself asks for a new connection now and then."""
    if tries < 1:
        return 0
    return min(1 << (tries - 1), LONGEST_PAUSE) * random.uniform(1, 1.25)


def _is_final(error: Exception) -> bool:
    """A close code that no retry can mend, such as that of a wrong token."""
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
        report: Callable[[EventItem], None],
        connector: _Connector,
    ) -> None:
        super().__init__(socket, client, report)
        self._bot = client
        self._report = report
        self._connector = connector
        self._heard = asyncio.Event()
        self._asking = asyncio.Lock()
        self._closing: asyncio.Task[None] | None = None
        self._listen()

    @property
    def silence(self) -> float:
        return time.monotonic() - self._heard_at

    async def answers(self) -> bool:
        """If it does not, its connection is dropped and opened again."""
        async with self._asking:  # one answer serves all who wait
            if self.silence < _JUST_NOW:
                return True
            if self.ws._keep_alive is None:
                return False
            self._heard.clear()
            with suppress(*_LOST):
                async with asyncio.timeout(TIME_TO_ANSWER):
                    await self.ws.send_heartbeat(self.ws._keep_alive.beat())
                    return await self._heard.wait()
            self._closing = asyncio.create_task(self.ws.close())
            return False

    def _listen(self) -> None:
        self._note_frame()
        self.ws.log_receive = self._note_frame  # type: ignore[method-assign]

    def _note_frame(self, _: object = None) -> None:
        self._heard_at = time.monotonic()
        self._heard.set()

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
                        self._note_frame()
                    self._bot.dispatch("shard_disconnect", self.id)
                    if _is_final(error):
                        raise
                    await self._come_back()
        except Exception as error:
            # The client closes, and raises this from `connect`.
            kind = EventType.close if _is_final(error) else EventType.terminate
            self._report(EventItem(kind, self, error))

    async def _come_back(self) -> None:
        log.info("Shard %d lost its connection to Discord.", self.id)
        since = time.monotonic()
        await self.ws.close()  # which also stops its heartbeat thread
        self.ws = await self._connector.reopen(self.ws)
        self._listen()
        log.info("Shard %d is connected again after %.0f s.", self.id, time.monotonic() - since)


class ReconnectingBot(commands.AutoShardedBot):
    def silence(self, shard_id: int) -> float:
        """Seconds since Discord last sent the shard anything."""
        shard = self._shard(shard_id)
        return shard.silence if shard else 0

    async def answers(self, shard_id: int) -> bool:
        """Whether all that Discord has sent the shard so far has arrived."""
        shard = self._shard(shard_id)
        return shard is None or await shard.answers()

    def _shard(self, shard_id: int) -> _PersistentShard | None:
        """None where a simulator stands in for the gateway."""
        shard = vars(self)["_AutoShardedClient__shards"].get(shard_id)
        return shard if isinstance(shard, _PersistentShard) else None

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        connector = _Connector(self, shard_id, gateway)
        socket = await connector.open(initial=initial)
        private = vars(self)
        report = private["_AutoShardedClient__queue"].put_nowait
        shard = _PersistentShard(socket, self, report, connector)
        private["_AutoShardedClient__shards"][shard_id] = shard
        shard.launch()
