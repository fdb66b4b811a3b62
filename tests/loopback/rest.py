"""The HTTP side: logging in, registering commands, and posting and editing messages."""

import json

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.channels import Asked, Channels, Shown
from tests.loopback.faults import Fault, answer, refuse
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import Json

TOKEN = "loopback.only.not-a-real-token"
_MESSAGE, _DEFERRAL, _ACKNOWLEDGEMENT = 4, 5, 6


async def _body(request: web.Request) -> Json:
    """Of an upload, only the JSON that comes first. Parsing the rest would slow a load test."""
    data = await request.read()
    if request.content_type.startswith("multipart/"):
        start = data.index(b"\r\n\r\n") + 4
        data = data[start : data.index(b"\r\n", start)]
    return json.loads(data)


class Rest:
    def __init__(self, gateway: Gateway, channels: Channels) -> None:
        self.recommended_shards = 1
        self.identifies_left = 1000
        self.commands: list[Json] = []
        self.portal: Json = {}
        """Fields of the application, as the developer portal sets them."""
        self.permissions: dict[int, int] = {}
        """The bot's in each server that does not give it the usual ones."""
        self._gateway = gateway
        self._channels = channels
        self._acknowledged: dict[int, Asked] = {}
        """The latest such click in each channel."""

    def routes(self) -> list[web.RouteDef]:
        table = [
            ("GET", "users/@me", self.log_in),
            ("GET", "oauth2/applications/@me", self.application),
            ("GET", "users/@me/guilds", self.list_servers),
            ("GET", "gateway/bot", self.recommend),
            ("GET", "applications/{bot}/commands", self.list_commands),
            ("PUT", "applications/{bot}/commands", self.sync),
            ("POST", "interactions/{id}/{token}/callback", self.reply),
            ("POST", "webhooks/{bot}/{token}", self.follow_up),
            ("PATCH", "webhooks/{bot}/{token}/messages/@original", self.edit_reply),
            ("DELETE", "webhooks/{bot}/{token}/messages/@original", self.delete_reply),
            ("POST", "channels/{channel}/messages", self.send),
            ("GET", "channels/{channel}/messages/{message}", self.fetch),
            ("DELETE", "channels/{channel}/messages/{message}", self.delete),
            ("PATCH", "channels/{channel}/messages/{message}", self.edit),
        ]
        return [web.route(verb, f"/api/{path}", do, name=do.__name__) for verb, path, do in table]

    async def log_in(self, request: web.Request) -> web.Response:
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return refuse(Fault(401))
        return answer(payloads.user(payloads.BOT))

    async def application(self, _: web.Request) -> web.Response:
        return answer(payloads.application(self._gateway.flags.value) | self.portal)

    async def list_servers(self, request: web.Request) -> web.Response:
        after, limit = int(request.query.get("after", 0)), int(request.query["limit"])
        page = [one for one in sorted(self._gateway.servers) if one > after][:limit]
        return answer([payloads.listed_server(one, self.permissions.get(one)) for one in page])

    async def recommend(self, _: web.Request) -> web.Response:
        limit = {
            "total": 1000,
            "remaining": self.identifies_left,
            "reset_after": 5 * 3600 * 1000,
            "max_concurrency": 1,
        }
        shards = self.recommended_shards
        return answer({"url": self._gateway.url, "shards": shards, "session_start_limit": limit})

    async def list_commands(self, request: web.Request) -> web.Response:
        translated = request.query.get("with_localizations") == "true"
        return answer(self.commands if translated else payloads.untranslated(self.commands))

    async def sync(self, request: web.Request) -> web.Response:
        self.commands = payloads.registered(await request.json())
        return answer(self.commands)

    async def reply(self, request: web.Request) -> web.Response:
        asked, sent = self._asked(request), await _body(request)
        if asked.acknowledged:
            return refuse(Fault(400, 40060))
        asked.acknowledged = True
        if sent["type"] in (_MESSAGE, _DEFERRAL):
            asked.message_id = None
        elif sent["type"] == _ACKNOWLEDGEMENT:
            self._acknowledged[asked.channel.id] = asked
            return answer({"interaction": {"id": asked.event["id"]}})
        shown = self._show_reply(asked, sent.get("data") or {})
        return answer(
            {
                "interaction": {"id": asked.event["id"], "response_message_id": str(shown.id)},
                "resource": {"type": sent["type"], "message": shown.as_json()},
            }
        )

    async def edit_reply(self, request: web.Request) -> web.Response:
        return answer(self._show_reply(self._asked(request), await _body(request)).as_json())

    async def follow_up(self, request: web.Request) -> web.Response:
        asked = self._asked(request)
        shown = self._channels.show(asked.channel, await _body(request))
        asked.note(shown)
        return answer(shown.as_json())

    async def send(self, request: web.Request) -> web.Response:
        channel = self._channels.by_id[int(request.match_info["channel"])]
        shown = self._channels.show(channel, await _body(request))
        # A click is also answered by acknowledging it, and posting a board in place of its own.
        if shown.board and (click := self._acknowledged.pop(channel.id, None)):
            click.note(shown)
        return answer(shown.as_json())

    async def edit(self, request: web.Request) -> web.Response:
        channel = self._channels.by_id[int(request.match_info["channel"])]
        message_id = int(request.match_info["message"])
        return answer(self._channels.show(channel, await _body(request), message_id).as_json())

    async def fetch(self, request: web.Request) -> web.Response:
        shown = self._channels.messages.get(int(request.match_info["message"]))
        return answer(shown.as_json()) if shown else refuse(Fault(404, 10008))

    async def delete(self, request: web.Request) -> web.Response:
        self._channels.messages.pop(int(request.match_info["message"]), None)
        return web.Response(status=204)

    async def delete_reply(self, request: web.Request) -> web.Response:
        self._channels.messages.pop(self._asked(request).message_id, None)
        return web.Response(status=204)

    def _asked(self, request: web.Request) -> Asked:
        return self._channels.asked[request.match_info["token"]]

    def _show_reply(self, asked: Asked, body: Json) -> Shown:
        shown = self._channels.show(asked.channel, body, asked.message_id)
        asked.message_id = shown.id
        asked.note(shown)
        return shown
