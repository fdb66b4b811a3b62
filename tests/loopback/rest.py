"""The HTTP side: logging in, registering commands, opening threads, and posting messages."""

import json
import time
from collections.abc import Callable

from aiohttp import web

from tests.loopback import faults, payloads
from tests.loopback.channels import Asked, Channels, Shown
from tests.loopback.faults import Fault, Refused, answer, refuse
from tests.loopback.gateway import Gateway
from tests.loopback.limits import Limits
from tests.loopback.payloads import Channel, Json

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
    def __init__(self, gateway: Gateway, channels: Channels, limits: Limits) -> None:
        self.recommended_shards = 1
        self.identifies_left = 1000
        self.commands: list[Json] = []
        self.portal: Json = {}
        """Fields of the application, as the developer portal sets them."""
        self.permissions: dict[int, int] = {}
        """The bot's in each server that does not give it the usual ones."""
        self.blocked_words: set[str] = set()
        """AutoMod refuses a thread whose name holds one of these (200001)."""
        self.no_uploads: set[int] = set()
        """The servers in which every message with a file is refused (400001)."""
        self.before_answering: Callable[[], object] = lambda: None
        """Called when a thread or a post exists, and the bot has yet to hear so."""
        self._gateway = gateway
        self._limits = limits
        self._by_nonce: dict[str, Shown] = {}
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
            ("GET", "guilds/{server}/members/{member}", self.fetch_member),
            ("GET", "channels/{channel}", self.fetch_channel),
            ("POST", "channels/{channel}/threads", self.open_thread),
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

    async def fetch_member(self, request: web.Request) -> web.Response:
        return answer(payloads.member(int(request.match_info["member"])))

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
        if time.perf_counter() - asked.at > self._limits.pace.time_to_acknowledge:
            asked.expired = True
            self._acknowledged[asked.channel.id] = asked
            return refuse(faults.EXPIRED)
        self._check_upload(asked.channel, sent.get("data") or {})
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
        asked, body = self._replied(request), await _body(request)
        self._check_upload(asked.channel, body)
        return answer(self._show_reply(asked, body).as_json())

    async def follow_up(self, request: web.Request) -> web.Response:
        asked, body = self._replied(request), await _body(request)
        self._check_upload(asked.channel, body)
        shown = self._channels.show(asked.channel, body)
        asked.note(shown)
        return answer(shown.as_json())

    async def fetch_channel(self, request: web.Request) -> web.Response:
        return answer(self._channels.described[self._channel(request)])

    async def open_thread(self, request: web.Request) -> web.Response:
        parent, body = self._channel(request), await _body(request)
        if any(word in body["name"] for word in self.blocked_words):
            return refuse(faults.NAME_BLOCKED)
        announcements = self._channels.described[parent]["type"] == payloads.ANNOUNCEMENTS
        if announcements != (body["type"] == payloads.ANNOUNCEMENT_THREAD):
            return refuse(faults.INVALID)
        place = Channel(parent.server_id, self._channels.new_id())
        thread = payloads.thread(place, parent, body)
        self._channels.add(place, thread)
        await self._gateway.dispatch(place.server_id, "THREAD_CREATE", thread)
        self.before_answering()
        return answer(thread)

    async def send(self, request: web.Request) -> web.Response:
        """Post a message. As on Discord, a repeated nonce gets the earlier message back."""
        channel, body = self._channel(request), await _body(request)
        self._check_upload(channel, body)
        shown = self._by_nonce.get(body.get("nonce")) or self._channels.show(channel, body)
        if body.get("enforce_nonce"):
            self._by_nonce[body["nonce"]] = shown
        # A click is also answered by acknowledging it, and posting a board in place of its own.
        click = self._acknowledged.get(channel.id)
        if shown.board and click and not click.is_on_a_copy_of(shown):
            self._acknowledged.pop(channel.id).note(shown)
        self.before_answering()
        return answer(shown.as_json())

    async def edit(self, request: web.Request) -> web.Response:
        body, old = await _body(request), self._message(request)
        self._check_upload(old.channel, body)
        return answer(self._channels.show(old.channel, body, old.id).as_json())

    async def fetch(self, request: web.Request) -> web.Response:
        return answer(self._message(request).as_json())

    async def delete(self, request: web.Request) -> web.Response:
        del self._channels.messages[self._message(request).id]
        return web.Response(status=204)

    async def delete_reply(self, request: web.Request) -> web.Response:
        self._channels.messages.pop(self._replied(request).message_id, None)
        return web.Response(status=204)

    def _channel(self, request: web.Request) -> Channel:
        channel = self._channels.by_id.get(int(request.match_info["channel"]))
        if channel not in self._channels.described:
            raise Refused(faults.UNKNOWN_CHANNEL)
        if self._channels.is_hidden(channel):
            raise Refused(faults.NO_ACCESS)
        return channel

    def _message(self, request: web.Request) -> Shown:
        self._channel(request)
        if shown := self._channels.messages.get(int(request.match_info["message"])):
            return shown
        raise Refused(faults.UNKNOWN_MESSAGE)

    def _asked(self, request: web.Request) -> Asked:
        return self._channels.asked[request.match_info["token"]]

    def _replied(self, request: web.Request) -> Asked:
        """Find an interaction whose token works, as it does only after a first reply."""
        if not (asked := self._asked(request)).acknowledged:
            raise Refused(faults.UNKNOWN_WEBHOOK)
        return asked

    def _check_upload(self, channel: Channel, body: Json) -> None:
        if body.get("attachments") and channel.server_id in self.no_uploads:
            raise Refused(faults.UPLOADS_LIMITED)

    def _show_reply(self, asked: Asked, body: Json) -> Shown:
        shown = self._channels.show(asked.channel, body, asked.message_id)
        asked.message_id = shown.id
        asked.note(shown)
        return shown
