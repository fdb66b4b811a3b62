"""Choices that several commands offer."""

from typing import Literal, cast

from discord.app_commands import Choice

from bot.backgammon.rules import variant_named
from bot.runtime.i18n import languages, pgettext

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


def id_and_variant(text: str) -> tuple[str | None, VariantKey]:
    """The variant may be named anywhere in the text that holds the ID."""
    words = text.split()
    # "Backgammon" may be only part of a label, as in "GNU Backgammon ID", so it comes last.
    for name in sorted(map(_plain, words), key="backgammon".__eq__):
        if variant := variant_named(name):
            rest = " ".join(word for word in words if _plain(word) != name)
            return rest or None, cast(VariantKey, variant.key)
    return text.strip() or None, "backgammon"


def _plain(word: str) -> str:
    return word.lower().strip(".,:?!()")
