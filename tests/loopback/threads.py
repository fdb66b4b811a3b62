"""The stand-in with threads, which also drops a repeated nonce as Discord does."""

from collections.abc import Callable

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.channels import Asked, Channels, Shown
from tests.loopback.faults import answer
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import Channel, Json, Person
from tests.loopback.rest import Rest, _body
from tests.loopback.server import _COMMAND, Loopback


class _Gateway(Gateway):
    def __init__(self) -> None:
        super().__init__()
        self.threads: dict[Channel, Json] = {}

    async def _identify(self, session, data: Json) -> None:
        await super()._identify(session, data)
        for thread in list(self.threads.values()):
            await session.send("THREAD_CREATE", thread)


class _Rest(Rest):
    def __init__(self, gateway: _Gateway, channels: Channels) -> None:
        super().__init__(gateway, channels)
        self.before_answering: Callable[[], object] = lambda: None
        """Called when a thread or a message exists, and the bot has yet to hear so."""
        self._by_nonce: dict[str, Shown] = {}

    def routes(self) -> list[web.RouteDef]:
        opening = web.post("/api/channels/{channel}/threads", self.open_thread, name="open_thread")
        return [*super().routes(), opening]

    async def open_thread(self, request: web.Request) -> web.Response:
        parent = self._channels.by_id[int(request.match_info["channel"])]
        channel = Channel(parent.server_id, self._channels.new_id())
        self._channels.by_id[channel.id] = channel
        thread = self._gateway.threads[channel] = {
            **await request.json(),
            "id": str(channel.id),
            "guild_id": str(channel.server_id),
            "parent_id": str(parent.id),
            "owner_id": str(payloads.BOT),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {
                "archived": False,
                "auto_archive_duration": 10080,
                "archive_timestamp": "2026-01-01T00:00:00+00:00",
            },
        }
        await self._gateway.dispatch(channel.server_id, "THREAD_CREATE", thread)
        self.before_answering()
        return answer(thread)

    async def send(self, request: web.Request) -> web.Response:
        channel, body = (
            self._channels.by_id[int(request.match_info["channel"])],
            await _body(request),
        )
        if (nonce := body["nonce"]) not in self._by_nonce:
            self._by_nonce[nonce] = self._channels.show(channel, body)
        self.before_answering()
        return answer(self._by_nonce[nonce].as_json())


class ThreadedLoopback(Loopback):
    def __init__(self) -> None:
        super().__init__()
        self.gateway = _Gateway()
        self.rest = _Rest(self.gateway, self.channels)

    async def subcommand(self, channel: Channel, person: Person, name: str, /, **options) -> Asked:
        group, own = name.split()
        inner = payloads.command(own, options)
        data = {
            **inner,
            "name": group,
            "options": [{"name": own, "type": 1, "options": inner["options"]}],
        }
        return await self._ask(_COMMAND, channel, person, data)
