"""The stand-in as a whole, and the things that people do on it."""

import asyncio
from collections.abc import Callable
from typing import Self, TypeVar

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.channels import PATIENCE, Asked, Channels, Shown
from tests.loopback.child import HOST
from tests.loopback.faults import Faults
from tests.loopback.gateway import Gateway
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
    def __init__(self) -> None:
        self.gateway = Gateway()
        self.channels = Channels()
        self.faults = Faults()
        self.rest = Rest(self.gateway, self.channels)

    async def __aenter__(self) -> Self:
        app = web.Application(middlewares=[self.faults.middleware], client_max_size=11 * 2**20)
        app.add_routes([*self.rest.routes(), web.get("/gateway", self.gateway.serve)])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0).start()
        self.port: int = self._runner.addresses[0][1]
        self.gateway.url = f"ws://{HOST}:{self.port}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def add_channel(self, server: int = 1) -> Channel:
        """For before the bot starts. Of two shards, odd and even servers are on different ones."""
        channel = Channel(server << 22, 1_000_000 + len(self.channels.by_id))
        self.channels.by_id[channel.id] = channel
        self.gateway.servers[channel.server_id].append(channel.id)
        return channel

    async def slash(self, channel: Channel, person: Person, name: str, **options: object) -> Asked:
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
        event = payloads.interaction(self.channels.new_id(), kind, channel, person, data)
        asked = self.channels.asked[event["token"]] = Asked(channel, event)
        if clicked:
            event["message"], asked.message_id = clicked.as_json(), clicked.id
        await self.deliver(asked)
        return asked
