"""A message before it is sent."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import aiohttp
import discord
from discord import ButtonStyle, ComponentType

from bot.chat.framework.markup import small
from bot.matches.model.challenge import Challenge
from bot.matches.model.records import MatchHeader
from bot.matches.model.table import Table
from bot.runtime.i18n import Message

UNDELIVERED = (
    discord.HTTPException,
    aiohttp.ClientError,
    ConnectionError,
    TimeoutError,
)
"""The ways in which a call to Discord fails through no fault of the bot's."""

NO_FILES = Message(
    "I cannot attach files here. A moderator can use `/status` to see if I need **Attach Files**."
)
About = Challenge | Table | MatchHeader | None
"""The match that a button belongs to, if any."""
NO_UPLOADS = Message(
    "Discord does not let me upload files on this server just now, so I use text where I can."
)


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


class Button(NamedTuple):
    """A button. Its ID holds all that a click needs, so that it works across restarts."""

    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False
    emoji: str | None = None
    """Stands before the label, and need not be typed."""

    @classmethod
    def of(
        cls,
        label: str,
        verb: str,
        about: About,
        *details: object,
        style: ButtonStyle = ButtonStyle.secondary,
        disabled: bool = False,
    ) -> "Button":
        board = about.id if about else 0, about.version if isinstance(about, Table) else 0
        return cls(label, ":".join(map(str, (verb, *board, *details))), style, disabled)


def in_rows(buttons: Sequence[Button], width: int = 5) -> list[Sequence[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def within_limit(rows: list[Sequence[Button]]) -> list[Sequence[Button]]:
    """Pack the buttons into full rows if there are more rows than Discord's five."""
    return rows if len(rows) <= 5 else in_rows([button for row in rows for button in row])


@dataclass(frozen=True, slots=True)
class Post:
    text: str
    file: Upload | None = None
    rows: Sequence[Sequence[Button]] = ()
    pings: Sequence[int] = ()
    """The only people whose mention notifies them."""
    footer: str = ""
    """True only while this is the live board, so it goes when the buttons do."""
    role: int | None = None
    """The one role, if any, whose mention notifies its members."""

    def without_file(self) -> "Post":
        if self.file is None:
            return self
        return replace(self, file=None, text=f"{self.text}\n{small(str(NO_FILES))}")

    def to_send(self) -> dict[str, Any]:
        arguments = self._arguments()
        if self.file:
            arguments["file"] = _file(self.file)
        if self.rows:
            arguments["view"] = _Rows(self.rows)
        return arguments

    def to_edit(self) -> dict[str, Any]:
        return {
            **self._arguments(),
            "attachments": [_file(self.file)] if self.file else [],
            "view": _Rows(self.rows) if self.rows else None,
        }

    def _arguments(self) -> dict[str, Any]:
        users = [discord.Object(user_id) for user_id in self.pings] or False
        roles = [discord.Object(self.role)] if self.role else False
        return {
            "content": f"{self.text}\n{self.footer}".strip(),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, users=users, roles=roles, replied_user=False
            ),
        }


def _file(upload: Upload) -> discord.File:
    return discord.File(io.BytesIO(upload.data), upload.name, description=upload.alt)


class _Rows(discord.ui.View):
    """Clicks are routed by their ID, so discord.py need not build or keep an object for each."""

    def __init__(self, rows: Sequence[Sequence[Button]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        row, button = ComponentType.action_row.value, ComponentType.button.value
        return [
            {
                "type": row,
                "components": [
                    {"type": button, "label": label, "custom_id": name, "style": style.value}
                    | ({"disabled": True} if disabled else {})
                    | ({"emoji": {"name": emoji}} if emoji else {})
                    for label, name, style, disabled, emoji in buttons
                ],
            }
            for buttons in self._rows
            if buttons
        ]
