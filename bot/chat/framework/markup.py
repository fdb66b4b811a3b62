"""Discord's markup, and keeping other people's text out of it."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import discord

from bot.matches.model.place import Place
from bot.matches.model.seats import Deciding, Side, Team, deciders_of, name_of
from bot.matches.model.table import Table
from bot.narration.words import names_of, short_names
from bot.runtime.i18n import _

LONGEST_MESSAGE = 2000
MOST_MENTIONS = 2
"""In one sentence on a board."""
_LONGEST_NAME = 32
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\*_~`|<>\[\]]|^[#-]")


def one_line(name: str) -> str:
    """Return the name without control characters or anything that Discord could take for a ping."""
    name = _DIRECTION_MARKS.sub("", name[:_LONGEST_NAME])
    name = " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in name).split())
    return name.replace("@", "@\u200b") or "?"


@lru_cache(maxsize=2500)
def plain(name: str) -> str:
    """A name that Discord shows as it is: no Markdown, mention, link or emoji code."""
    name = _MARKDOWN.sub(r"\\\g<0>", one_line(name)).replace(":", ":\u200b")
    name = re.sub(r"\.(?=\w+/)", ".\u200b", name)  # an invite needs no "https:"
    if any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name):
        # Left to itself, a right-to-left name swaps places with the score beside it.
        return f"\u2068{name}\u2069"
    return name


def bold(name: str) -> str:
    return f"**{plain(name)}**"


def bold_names(table: Table) -> tuple[str, str]:
    black, white = names_of(table)
    return bold(black), bold(white)


def bold_members(table: Table) -> list[str]:
    """Return the short names of a chouette's members, by number."""
    return [bold(name) for name in short_names(table.members)]


def mention(side: Side) -> str:
    """Mention those who act for the side, or name it if nobody does."""
    return " ".join(f"<@{person.id}>" for person in deciders_of(side)) or bold(name_of(side))


def address(side: Side) -> str:
    """Mention a side on its board. A large team is named, as its mentions would fill a phone."""
    is_large = isinstance(side, Team) and side.deciding is Deciding.ANY_MEMBER
    return bold(name_of(side)) if is_large and len(side.members) > MOST_MENTIONS else mention(side)


def mentioned(message: discord.Message, word: str) -> discord.User | discord.Member | None:
    found = re.fullmatch(r"<@!?([0-9]{1,20})>", word)
    return discord.utils.get(message.mentions, id=int(found[1])) if found else None


def relative(unix: float) -> str:
    return f"<t:{unix:.0f}:R>"


def link(place: Place, message_id: int | None) -> str:
    if message_id is None:
        return f"<#{place.channel_id}>"
    return f"https://discord.com/channels/{place.server_id}/{place.channel_id}/{message_id}"


def small(line: str) -> str:
    return f"-# {line}"


def code_block(text: str) -> str:
    return "```\n" + text.replace("`", "'") + "\n```"


def length(text: str) -> int:
    """Return the length in UTF-16 units, which is the strictest way to count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def latest(lines: Sequence[str], room: int) -> list[str]:
    """Return as many of the last lines as fit in `room`."""
    if length("\n".join(lines)) <= room:
        return list(lines)
    note = small(_("Earlier turns are left out here. `/export` has them all."))
    room -= len(note)
    kept: list[str] = []
    for line in reversed(lines):
        room -= length(line) + 1
        if room < 0:
            break
        kept.insert(0, line)
    return [note, *kept]
