"""Reads the bot's own words, such as a button's label, back from any of its languages."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from string import Formatter

from bot.runtime.i18n import ENGLISH, translations
from bot.runtime.values.names import fold

LONGEST_PHRASE = 80
"""Discord's limit for a button's label."""

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: ord(" ")}
_DECORATION = re.compile(r"[^\w\s#/?'{}]")
_YES_AND_NO = {
    "en": ("yes", "no"),
    "de": ("ja", "nein"),
    "fr": ("oui", "non"),
    "es": ("si", "no"),
    "el": ("ναι", "οχι"),
    "tr": ("evet", "hayir"),
    "ja": ("はい", "いいえ"),
}


def narrow(text: str) -> str:
    """Return the text with a Japanese keyboard's wide letters, digits and marks as plain ones."""
    return text.translate(_NARROW)


def plain(text: str) -> str:
    """Return the words alone, folded: `Next ▶` gives `next`. A lone symbol stays as it is."""
    words = " ".join(_DECORATION.sub(" ", fold(text)).split())
    return words.rstrip("? ") or fold(text)


def is_only_words(text: str) -> bool:
    """Return False if a mark gives the words a tone, as in `double!`, `take?` or `drop...`."""
    return bool(re.fullmatch(r"\w(?:[\w\s'’,()-]*[\w)])?[.。]?", text.strip()))


def meanings(text: str, languages: Iterable[str]) -> set[str]:
    """Return the text as `plain` gives it, and each English phrase that it translates."""
    if len(text) > LONGEST_PHRASE:
        return set()
    words = plain(text)
    return {words}.union(*(_in_english(words, each) for each in languages if each != ENGLISH))


def yes_or_no(text: str, languages: Iterable[str]) -> bool | None:
    """Return True for yes, False for no, and None for any other text."""
    word = plain(text)
    pairs = [_YES_AND_NO[each] for each in (ENGLISH, *languages) if each in _YES_AND_NO]
    return next((word == pair[0] for pair in pairs if word in pair), None)


@lru_cache(maxsize=4096)
def _in_english(words: str, language: str) -> frozenset[str]:
    phrases, templates = _phrasebook(language)
    filled = (
        english.format_map(defaultdict(str, found.groupdict()))
        for pattern, english in templates
        if (found := pattern.fullmatch(words))
    )
    return frozenset([*phrases.get(words, ()), *map(plain, filled)])


@cache
def _phrasebook(language: str) -> tuple[dict[str, set[str]], list[tuple[re.Pattern[str], str]]]:
    """Return the English of each short phrase, and a pattern for each that has fields."""
    phrases: dict[str, set[str]] = defaultdict(set)
    templates = []
    for english, translated in translations(language):
        if not 0 < len(english) <= LONGEST_PHRASE // 2 or english.endswith("."):
            continue
        if "{" not in english:
            phrases[plain(translated)].add(plain(english))
        elif pattern := _pattern(plain(translated)):
            templates.append((pattern, re.sub(r"[!:][^{}]*}", "}", english)))
    return dict(phrases), templates


def _pattern(template: str) -> re.Pattern[str] | None:
    pieces = list(Formatter().parse(template))
    fields = [name for _text, name, *_rest in pieces if name is not None]
    has_words = any(text.strip() for text, *_rest in pieces)
    if not (has_words and all(map(str.isidentifier, fields)) and len(set(fields)) == len(fields)):
        return None
    return re.compile(
        "".join(re.escape(text) + (f"(?P<{name}>.+?)" if name else "") for text, name, *_ in pieces)
    )
