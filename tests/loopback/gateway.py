"""The websocket side: shards identify, get their servers and events, and resume."""

import json
from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field

import discord
from aiohttp import WSCloseCode, WSMsgType, web

from tests.loopback import payloads
from tests.loopback.payloads import Json

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
_INVALID_SESSION = 9
_DISALLOWED_INTENTS = 4014


@dataclass
class _Session:
    socket: web.WebSocketResponse
    request: web.Request
    events: list[str] = field(default_factory=list)
    silent: web.WebSocketResponse | None = None

    async def send(self, name: str, data: Json) -> None:
        """What a broken connection misses is kept for when it resumes."""
        event = json.dumps({"op": _DISPATCH, "t": name, "s": len(self.events) + 1, "d": data})
        self.events.append(event)
        if self.socket is not self.silent:
            with suppress(ConnectionError):
                await self.socket.send_str(event)


class Gateway:
    def __init__(self) -> None:
        self.url = ""
        self.servers: dict[int, list[int]] = defaultdict(list)
        """The channels of each."""
        self.flags = discord.ApplicationFlags()
        self.identifies: list[Json] = []
        self.resumes = 0
        self.outage: deque[int] = deque()
        """How the next connections end: an HTTP status, or a close code sent before HELLO."""
        self._sessions: dict[int, _Session] = {}

    async def dispatch(self, server_id: int, name: str, data: Json) -> None:
        await self._sessions[self.shard_of(server_id)].send(name, data)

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
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                if frame.type is not WSMsgType.TEXT:
                    break
                sent = frame.json()
                if any(session.silent is socket for session in self._sessions.values()):
                    continue
                if sent["op"] == _HEARTBEAT:
                    await socket.send_json({"op": _HEARTBEAT_ACK})
                elif sent["op"] == _IDENTIFY:
                    await self._identify(_Session(socket, request), sent["d"])
                elif sent["op"] == _RESUME:
                    await self._resume(socket, request, sent["d"])
        return socket

    async def _identify(self, session: _Session, data: Json) -> None:
        self.identifies.append(data)
        granted = self.flags.gateway_message_content or self.flags.gateway_message_content_limited
        if data["intents"] & discord.Intents.message_content.flag and not granted:
            await session.socket.close(code=_DISALLOWED_INTENTS)
            return
        shard = data["shard"][0]
        self._sessions[shard] = session
        own = [server_id for server_id in self.servers if self.shard_of(server_id) == shard]
        ready = {
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(server_id), "unavailable": True} for server_id in own],
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "shard": data["shard"],
        }
        await session.send("READY", ready)
        for server_id in own:
            await session.send("GUILD_CREATE", payloads.server(server_id, self.servers[server_id]))

    async def _resume(
        self, socket: web.WebSocketResponse, request: web.Request, data: Json
    ) -> None:
        session = self._sessions[int(data["session_id"])]
        session.socket, session.request = socket, request
        for event in session.events[data["seq"] :]:
            await socket.send_str(event)
        await session.send("RESUMED", {})
        self.resumes += 1
