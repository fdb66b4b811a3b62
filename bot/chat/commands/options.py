"""Choices that several commands offer."""

from typing import Literal

from discord.app_commands import Choice

from bot.runtime.i18n import languages, pgettext

VariantKey = Literal["backgammon", "nackgammon", "hypergammon"]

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
    for key in ("nackgammon", "hypergammon", "backgammon"):
        if key in map(_plain, words):
            return " ".join(word for word in words if _plain(word) != key) or None, key
    return text.strip() or None, "backgammon"


def _plain(word: str) -> str:
    return word.lower().strip(".,:?!()")
