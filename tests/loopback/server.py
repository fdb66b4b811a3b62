"""The stand-in as a whole, and the things that people do on it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Self, TypeVar

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.channels import PATIENCE, Asked, Channels, Shown
from tests.loopback.child import HOST
from tests.loopback.faults import UNAVAILABLE, Faults, Refused, refuse
from tests.loopback.gateway import Gateway
from tests.loopback.limits import QUICK, Limits, Pace
from tests.loopback.payloads import Channel, Json, Person
from tests.loopback.rest import Rest

T = TypeVar("T")
_COMMAND, _CLICK = 2, 3


async def until(condition: Callable[[], T | None]) -> T:
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):  # noqa: ASYNC110  (it watches other processes)
            await asyncio.sleep(0.01)
    return found


class Loopback:
    def __init__(self, pace: Pace = QUICK) -> None:
        self.channels = Channels()
        self.gateway = Gateway(self.channels)
        self.faults = Faults()
        self.limits = Limits(pace)
        self.rest = Rest(self.gateway, self.channels, self.limits)
        self._uploaded = b""
        self.in_flight = 0
        """How many requests have left the bot and have yet to be answered."""
        self.received: list[int] = []
        """The size of each request's body, if it has one."""

    async def __aenter__(self) -> Self:
        app = web.Application(middlewares=[self._network], client_max_size=11 * 2**20)
        app.add_routes([*self.rest.routes(), web.get("/gateway", self.gateway.serve)])
        app.add_routes([web.get("/upload", self._download, name="download")])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0).start()
        self.port: int = self._runner.addresses[0][1]
        self.gateway.url = f"ws://{HOST}:{self.port}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        self.gateway.drop_late_frames()
        await self._runner.cleanup()

    @web.middleware
    async def _network(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        """Take a request through the latency, the injected faults and the rate limits."""
        if request.path == "/gateway":
            return await handler(request)
        route, headers = request.match_info.route.name or "unknown", {}
        self.in_flight += 1
        try:
            if body := await request.read():
                self.received.append(len(body))
            await self._travel()
            await self.faults.meet(route, request)
            over, headers = self.limits.count(route, int(request.match_info.get("channel", 0)))
            response = refuse(over) if over else await handler(request)
        except Refused as refused:
            response = refuse(refused.fault)
        except ConnectionError:
            response = refuse(UNAVAILABLE)
        finally:
            self.in_flight -= 1
        response.headers.update(headers)
        await self._travel()
        return response

    async def _travel(self) -> None:
        if seconds := self.limits.one_way():
            await asyncio.sleep(seconds)

    def upload(self, data: bytes) -> payloads.File:
        """Return a file to give to a command. It replaces the last one."""
        self._uploaded = data
        return payloads.File(f"http://{HOST}:{self.port}/upload", len(data))

    async def _download(self, _: web.Request) -> web.Response:
        return web.Response(body=self._uploaded)

    def add_channel(self, server: int = 1, kind: int = payloads.TEXT) -> Channel:
        """Add one before the bot starts. Of two shards, odd and even servers get different ones."""
        channel = Channel(server << 22, 1_000_000 + len(self.channels.by_id))
        self.channels.add(channel, payloads.channel(channel, kind))
        self.gateway.servers.add(channel.server_id)
        return channel

    async def delete_channel(self, channel: Channel) -> None:
        """Delete a thread, or a channel with its threads. The bot may be down."""
        described = self.channels.described.pop(channel)
        for place, thread in self.channels.threads.items():
            if thread["parent_id"] == described["id"]:
                del self.channels.described[place]
        event = "THREAD_DELETE" if payloads.is_thread(described) else "CHANNEL_DELETE"
        await self.gateway.dispatch(channel.server_id, event, described)

    async def hide(self, channel: Channel) -> None:
        """Take View Channel from the bot, which is then sent the channel obfuscated."""
        self.channels.hidden.add(channel.id)
        described = payloads.obfuscated(self.channels.described[channel])
        await self.gateway.dispatch(channel.server_id, "CHANNEL_UPDATE", described)

    async def reveal(self, channel: Channel) -> None:
        self.channels.hidden.remove(channel.id)
        described = self.channels.described[channel]
        await self.gateway.dispatch(channel.server_id, "CHANNEL_UPDATE", described)

    async def slash(
        self, channel: Channel, person: Person, name: str, /, **options: object
    ) -> Asked:
        return await self._ask(_COMMAND, channel, person, payloads.command(name, options))

    async def click(self, person: Person, message: Shown, label: str) -> Asked:
        data = {"component_type": 2, "custom_id": message.buttons[label]}
        return await self._ask(_CLICK, message.channel, person, data, message)

    async def say(self, channel: Channel, person: Person, text: str) -> None:
        message = payloads.message(self.channels.new_id(), channel, person.id, {"content": text})
        await self.gateway.dispatch(channel.server_id, "MESSAGE_CREATE", message)

    async def deliver(self, asked: Asked) -> None:
        await self.gateway.dispatch(asked.channel.server_id, "INTERACTION_CREATE", asked.event)

    async def _ask(
        self, kind: int, channel: Channel, person: Person, data: Json, clicked: Shown | None = None
    ) -> Asked:
        described = self.channels.described[channel]
        event = payloads.interaction(self.channels.new_id(), kind, described, person, data)
        asked = self.channels.asked[event["token"]] = Asked(channel, event)
        if clicked:
            event["message"], asked.message_id = clicked.as_json(), clicked.id
        await self.deliver(asked)
        return asked
