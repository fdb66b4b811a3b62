"""A message before it is sent."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import aiohttp
import discord
from discord import ButtonStyle

from bot.chat.text import small
from bot.storage.table import Table

UNDELIVERED = (
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    ConnectionError,
    TimeoutError,
)
"""The ways in which a call to Discord fails through no fault of the bot's."""

NO_FILES = "I lack the **Attach Files** permission here. A moderator can grant it."


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None


class Button(NamedTuple):
    """Its ID holds all that a click needs, so that it works for ever and across restarts."""

    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False

    @classmethod
    def of(
        cls,
        label: str,
        verb: str,
        table: Table | None,
        *details: object,
        style: ButtonStyle = ButtonStyle.secondary,
        disabled: bool = False,
    ) -> "Button":
        about = (table.id, table.version) if table else (0, 0)
        return cls(label, ":".join(map(str, (verb, *about, *details))), style, disabled)


def in_rows(buttons: Sequence[Button], width: int = 5) -> list[Sequence[Button]]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def pager(verb: str, page: int, pages: int, *details: object) -> list[Sequence[Button]]:
    if pages < 2:
        return []
    back = Button.of("◀ Previous", verb, None, page - 1, *details, disabled=page == 0)
    forth = Button.of("Next ▶", verb, None, page + 1, *details, disabled=page + 1 == pages)
    return [[back, forth]]


@dataclass(frozen=True, slots=True)
class Post:
    text: str
    file: Upload | None = None
    rows: Sequence[Sequence[Button]] = ()
    ping: int | None = None
    """The one person, if any, whose mention notifies them."""
    footer: str = ""
    """True only while this is the live board, so it goes when the buttons do."""

    def without_file(self) -> "Post":
        if self.file is None:
            return self
        return replace(self, file=None, text=f"{self.text}\n{small(NO_FILES)}")

    def to_send(self) -> dict[str, Any]:
        arguments = self._arguments()
        if self.file:
            arguments["file"] = _file(self.file)
        if self.rows:
            arguments["view"] = _view(self.rows)
        return arguments

    def to_edit(self) -> dict[str, Any]:
        return {
            **self._arguments(),
            "attachments": [_file(self.file)] if self.file else [],
            "view": _view(self.rows) if self.rows else None,
        }

    def _arguments(self) -> dict[str, Any]:
        users = [discord.Object(self.ping)] if self.ping else False
        return {
            "content": f"{self.text}\n{self.footer}".strip(),
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, users=users, roles=False, replied_user=False
            ),
        }


def _file(upload: Upload) -> discord.File:
    return discord.File(io.BytesIO(upload.data), upload.name, description=upload.alt)


def _view(rows: Sequence[Sequence[Button]]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for button in row:
            view.add_item(discord.ui.Button(row=number, **button._asdict()))
    # Clicks are routed by their ID, so discord.py must not keep a view for every message.
    view.stop()
    return view
