"""The websocket side: shards identify, get their servers and events, and resume."""

import asyncio
import json
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

import discord
from aiohttp import WSCloseCode, WSMsgType, web

from tests.loopback import payloads
from tests.loopback.channels import Channels
from tests.loopback.payloads import Json

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
_SEARCH_MEMBERS, _INVALID_SESSION = 8, 9
_DISALLOWED_INTENTS = 4014


@dataclass
class _Session:
    socket: web.WebSocketResponse
    request: web.Request
    events: list[str] = field(default_factory=list)
    silent: web.WebSocketResponse | None = None


class Gateway:
    def __init__(self, channels: Channels) -> None:
        self.url = ""
        self.servers: set[int] = set()
        self.flags = discord.ApplicationFlags()
        self.identifies: list[Json] = []
        self.resumes = 0
        self.outage: deque[int] = deque()
        """How the next connections end: an HTTP status, or a close code sent before HELLO."""
        self.lag = 0.0
        """Seconds by which each frame to the bot is late. Frames keep their order, ACKs too."""
        self.heartbeat_interval = 41.25
        self._channels = channels
        self._sessions: dict[int, _Session] = {}
        self._lagging: dict[web.WebSocketResponse, asyncio.Task[None]] = {}
        """The last late frame of each connection."""

    async def dispatch(self, server_id: int, name: str, data: Json) -> None:
        """Send an event. A bot that has yet to connect, or has died, never hears of it."""
        if self.identifies and (session := self._sessions.get(self.shard_of(server_id))):
            await self._send(session, name, data)

    async def lose_server(self, server_id: int) -> None:
        """Begin an outage of one server, while its shard stays up."""
        await self.dispatch(server_id, "GUILD_DELETE", {"id": str(server_id), "unavailable": True})

    async def bring_server(self, server_id: int) -> None:
        server = payloads.server(server_id, self._channels.as_the_bot_sees(server_id))
        await self.dispatch(server_id, "GUILD_CREATE", server)

    def drop_late_frames(self) -> None:
        for task in self._lagging.values():
            task.cancel()

    def shard_of(self, server_id: int) -> int:
        return int((server_id >> 22) % self.identifies[-1]["shard"][1])

    def cut(self, shard: int) -> None:
        """Drops the connection without a word, as a failing network does."""
        self._sessions[shard].request.transport.abort()

    def silence(self, shard: int) -> None:
        """The connection stays open, and nothing more comes over it."""
        self._sessions[shard].silent = self._sessions[shard].socket

    async def close(self, shard: int, code: int) -> None:
        await self._sessions[shard].socket.close(code=code)

    async def invalidate(self, shard: int) -> None:
        await self._sessions[shard].socket.send_json({"op": _INVALID_SESSION, "d": False})

    async def serve(self, request: web.Request) -> web.StreamResponse:
        fault = self.outage.popleft() if self.outage else None
        if fault and fault < WSCloseCode.OK:
            return web.Response(status=fault)
        socket = web.WebSocketResponse(compress=False)
        with suppress(ConnectionError):
            await socket.prepare(request)
            if fault:
                await socket.close(code=fault)
                return socket
            hello = {"heartbeat_interval": 1000 * self.heartbeat_interval}
            await socket.send_json({"op": _HELLO, "d": hello})
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                sent = frame.json()
                if any(session.silent is socket for session in self._sessions.values()):
                    continue
                if sent["op"] == _HEARTBEAT:
                    await self._write(socket, json.dumps({"op": _HEARTBEAT_ACK}))
                elif sent["op"] == _IDENTIFY:
                    await self._identify(_Session(socket, request), sent["d"])
                elif sent["op"] == _RESUME:
                    await self._resume(socket, request, sent["d"])
                elif sent["op"] == _SEARCH_MEMBERS:
                    nobody = {**sent["d"], "members": [], "chunk_index": 0, "chunk_count": 1}
                    await self.dispatch(int(nobody["guild_id"]), "GUILD_MEMBERS_CHUNK", nobody)
        return socket

    async def _identify(self, session: _Session, data: Json) -> None:
        self.identifies.append(data)
        granted = self.flags.gateway_message_content or self.flags.gateway_message_content_limited
        if data["intents"] & discord.Intents.message_content.flag and not granted:
            await session.socket.close(code=_DISALLOWED_INTENTS)
            return
        shard = data["shard"][0]
        self._sessions[shard] = session
        own = [server_id for server_id in sorted(self.servers) if self.shard_of(server_id) == shard]
        ready = {
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in own],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": data["shard"],
        }
        await self._send(session, "READY", ready)
        for server_id in own:
            await self.bring_server(server_id)

    async def _resume(
        self, socket: web.WebSocketResponse, request: web.Request, data: Json
    ) -> None:
        session = self._sessions[int(data["session_id"])]
        session.socket, session.request = socket, request
        for event in session.events[data["seq"] :]:
            await self._write(socket, event)
        await self._send(session, "RESUMED", {})
        self.resumes += 1

    async def _send(self, session: _Session, name: str, data: Json) -> None:
        """Send an event, and keep it for a session that resumes after missing it."""
        event = json.dumps({"op": _DISPATCH, "t": name, "s": len(session.events) + 1, "d": data})
        session.events.append(event)
        if session.socket is not session.silent:
            await self._write(session.socket, event)

    async def _write(self, socket: web.WebSocketResponse, frame: str) -> None:
        before, due = self._lagging.get(socket), time.monotonic() + self.lag

        async def write() -> None:
            if before:
                await before
            if (wait := due - time.monotonic()) > 0:
                await asyncio.sleep(wait)
            with suppress(ConnectionError):
                await socket.send_str(frame)

        if self.lag or (before and not before.done()):
            self._lagging[socket] = asyncio.create_task(write())
        else:
            await write()
