"""Choices that several commands offer."""

import re
from datetime import time
from typing import Literal, cast

from discord.app_commands import Choice

from bot.backgammon.rules import variant_named
from bot.chat.framework.context import Context
from bot.runtime.i18n import languages, pgettext
from bot.runtime.values.durations import duration_in
from bot.runtime.values.moments import read_moment

VariantKey = Literal["backgammon", "nackgammon", "hypergammon", "tavla"]

LANGUAGE_NAMES = {code: code for code in languages()} | {
    "en": "English",
    "de": "Deutsch",
    "fr": "Français",
    "es": "Español",
    "el": "Ελληνικά",
    "tr": "Türkçe",
    "ja": "日本語",
}
"""Each in its own language, so that anyone can find theirs."""


def language_choices() -> list[Choice[str]]:
    return [Choice(name=name, value=code) for code, name in LANGUAGE_NAMES.items()]


def switch(on: bool) -> str:
    return pgettext("setting", "on") if on else pgettext("setting", "off")


async def moment_ahead(ctx: Context, text: str) -> float:
    """Read an `until` option, a length or a date, as a Unix time. A day alone lasts to its end."""
    now, text = ctx.core.time.wall(), re.sub(r"(?i)^\s*(?:until|for)\b[:=]?", "", text).strip()
    if seconds := duration_in(text):
        return now + seconds
    zone = (await ctx.core.settings.config(ctx.place.server_id)).time_zone
    return read_moment(text, now, zone, usual_time=time(23, 59))


def id_and_variant(text: str) -> tuple[str | None, VariantKey]:
    """Split typed text into a position ID and the variant, which may be named anywhere in it."""
    words = text.split()
    # "Backgammon" may be only part of a label, as in "GNU Backgammon ID", so it comes last.
    for name in sorted(map(_plain, words), key="backgammon".__eq__):
        if variant := variant_named(name):
            rest = " ".join(word for word in words if _plain(word) != name)
            return rest or None, cast(VariantKey, variant.key)
    return text.strip() or None, "backgammon"


def _plain(word: str) -> str:
    return word.lower().strip(".,:?!()")
