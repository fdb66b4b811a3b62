"""What has been asked of the bot, and what it has shown in return."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any

import discord

from tests.loopback import payloads
from tests.loopback.payloads import Channel, Json

PATIENCE = 90
"""Seconds. It only turns a hang into a failure, and is far beyond any slow machine."""
_EPHEMERAL = 64


@dataclass(frozen=True)
class Shown:
    """A message as it stood when it was posted or edited."""

    id: int
    channel: Channel
    body: Json
    at: float = field(default_factory=time.perf_counter)

    @property
    def text(self) -> str:
        return self.body.get("content") or ""

    @property
    def private(self) -> bool:
        return bool((self.body.get("flags") or 0) & _EPHEMERAL)

    @property
    def has_file(self) -> bool:
        return bool(self.body.get("attachments"))

    @property
    def buttons(self) -> dict[str, str]:
        """Their IDs by their labels."""
        rows = self.body.get("components") or []
        return {item["label"]: item["custom_id"] for row in rows for item in row["components"]}

    @property
    def board(self) -> tuple[int, int] | None:
        """The match and the version that its buttons are for."""
        for custom_id in self.buttons.values():
            _, match_id, version, *_ = custom_id.split(":")
            return int(match_id), int(version)
        return None

    def as_json(self) -> Json:
        return payloads.message(self.id, self.channel, payloads.BOT, self.body)


@dataclass
class Asked:
    """An interaction. Awaiting it gives the bot's answer, which a deferral is not."""

    channel: Channel
    event: Json
    message_id: int | None = None
    """The message that was clicked, and later the one that answers."""
    acknowledged: bool = False
    expired: bool = False
    """The bot's first reply came too late, and was refused with error 10062."""
    at: float = field(default_factory=time.perf_counter)
    answer: asyncio.Future[Shown] = field(default_factory=asyncio.Future)

    def is_on_a_copy_of(self, shown: Shown) -> bool:
        """A message posted again after a crash may cross a click, and does not answer it."""
        clicked = Shown(0, self.channel, self.event.get("message") or {})
        # A card's deadline is in its small print, and moves with the time that the bot was down.
        texts = {each.text.partition("\n-# ")[0] for each in (clicked, shown)}
        return clicked.buttons == shown.buttons and len(texts) == 1

    def note(self, shown: Shown) -> None:
        """An ellipsis only uses up a deferral, so that the real answer can notify someone."""
        if shown.text not in ("", "…") and not self.answer.done():
            self.answer.set_result(shown)

    def __await__(self) -> Generator[Any, None, Shown]:
        return self._answered().__await__()

    async def _answered(self) -> Shown:
        async with asyncio.timeout(PATIENCE):
            return await self.answer


class Channels:
    def __init__(self) -> None:
        self.by_id: dict[int, Channel] = {}
        self.described: dict[Channel, Json] = {}
        """Each channel and thread that exists now, as Discord describes it."""
        self.hidden: set[int] = set()
        """The channels that the bot may not view."""
        self.asked: dict[str, Asked] = {}
        """By token."""
        self.history: dict[Channel, list[Shown]] = defaultdict(list)
        self.messages: dict[int, Shown] = {}
        self._posted: dict[Channel, list[int]] = defaultdict(list)
        self._last_id = 0

    @property
    def threads(self) -> dict[Channel, Json]:
        return {place: one for place, one in self.described.items() if payloads.is_thread(one)}

    def add(self, channel: Channel, described: Json) -> None:
        self.by_id[channel.id], self.described[channel] = channel, described

    def is_hidden(self, channel: Channel) -> bool:
        parent = int(self.described[channel].get("parent_id") or 0)
        return channel.id in self.hidden or parent in self.hidden

    def as_the_bot_sees(self, server_id: int) -> list[Json]:
        """List a server's channels and threads. It is not sent the threads of a hidden channel."""
        return [
            payloads.obfuscated(one) if self.is_hidden(place) else one
            for place, one in self.described.items()
            if place.server_id == server_id
            and not (payloads.is_thread(one) and self.is_hidden(place))
        ]

    def new_id(self) -> int:
        """discord.py reads the time from an ID, to tell whether a token has expired."""
        now = discord.utils.time_snowflake(discord.utils.utcnow())
        self._last_id = max(self._last_id + 1, now)
        return self._last_id

    def show(self, channel: Channel, body: Json, message_id: int | None = None) -> Shown:
        """Posts a message, or edits the one named."""
        if message_id in self.messages:
            body = {**self.messages[message_id].body, **body}
        shown = Shown(message_id or self.new_id(), channel, body)
        if shown.id not in self.messages:
            self._posted[channel].append(shown.id)
        self.messages[shown.id] = shown
        self.history[channel].append(shown)
        return shown

    def live_board(self, channel: Channel, since_match: int) -> Shown | None:
        """Find the lowest board. An earlier match's result may be edited, or posted, later."""
        for shown in filter(None, map(self.messages.get, reversed(self._posted[channel]))):
            if shown.board and shown.board[0] >= since_match and not shown.private:
                return shown
        return None
