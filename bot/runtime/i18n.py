"""Translation: whole sentences with named fields, looked up in the reader's language.

The language is a context variable, so it follows a request into its tasks and threads.
"""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import NamedTuple

from bot.runtime import resources

ENGLISH = "en"

_language = ContextVar("language", default=ENGLISH)


class _Catalogue(gettext.GNUTranslations):
    _catalog: dict[str | tuple[str, int], str]

    def entries(self) -> Iterator[tuple[str, str]]:
        for key, translated in self._catalog.items():
            english = key if isinstance(key, str) else key[0]
            yield english.rpartition("\x04")[2], translated


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """A language with no catalogue reads as English."""
    folder = resources.folder("assets") / "locales"
    return gettext.translation("messages", folder, [language], _Catalogue, fallback=True)


def translations(language: str) -> Iterator[tuple[str, str]]:
    """Yield each English text with its translation. A plural's forms all come with its singular."""
    if isinstance(found := catalogue(language), _Catalogue):
        yield from found.entries()


@cache
def languages() -> tuple[str, ...]:
    """English, and then the code of each catalogue that ships."""
    files = resources.folder("assets").glob("locales/*/LC_MESSAGES/messages.mo")
    return ENGLISH, *sorted(file.parents[1].name for file in files)


def current_language() -> str:
    return _language.get()


def set_language(language: str) -> None:
    """For the rest of the running task, or of the `speaking` block around the call."""
    _language.set(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


class _NumberStyle(NamedTuple):
    decimal: str = "."
    thousands: str = ","
    percentage: str = "{}%"


# A test checks these against Unicode's locale data, which is too large to ship for so little.
_NUMBER_STYLES = {
    "de": _NumberStyle(",", ".", "{}\xa0%"),
    "el": _NumberStyle(",", "."),
    "es": _NumberStyle(",", ".", "{}\xa0%"),
    "fr": _NumberStyle(",", "\xa0", "{}\xa0%"),
    "tr": _NumberStyle(",", ".", "%{}"),
}


def format_number(number: float, spec: str = "") -> str:
    """Return `format(number, spec)` as the reader's language writes it: `52,5 %` in German."""
    text, style = format(number, spec), _NUMBER_STYLES.get(_language.get())
    if style is None:
        return text
    text = text.translate({ord("."): style.decimal, ord(","): style.thousands})
    if not text.endswith("%"):
        return text
    sign = text[0] if text[0] in "+-" else ""
    return sign + style.percentage.format(text[len(sign) : -1])


class _Number(NamedTuple):
    value: float

    def __format__(self, spec: str) -> str:
        return format_number(self.value, spec)


def _fill(sentence: str, fields: dict[str, object]) -> str:
    """Fill a sentence's fields, and write those that are numbers in the reader's language."""
    if _language.get() in _NUMBER_STYLES:
        fields = {
            name: _Number(value) if isinstance(value, int | float) else value
            for name, value in fields.items()
        }
    return sentence.format_map(fields)


def _(text: str, /, **fields: object) -> str:
    return _fill(catalogue(_language.get()).gettext(text), fields)


def ngettext(one: str, many: str, n: int, /, **fields: object) -> str:
    """`n` chooses the form, and fills the field of that name."""
    return _fill(catalogue(_language.get()).ngettext(one, many, abs(n)), {"n": n, **fields})


def pgettext(context: str, text: str, /, **fields: object) -> str:
    """For English that has two senses, which `context` tells apart."""
    return _fill(catalogue(_language.get()).pgettext(context, text), fields)


class Message:
    """A sentence that is translated only when `str` is taken, once its reader is known."""

    def __init__(self, text: str, /, **fields: object) -> None:
        self.text = text
        self.fields = fields

    def __str__(self) -> str:
        return _(self.text, **self.fields)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r}, **{self.fields!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.text)


class Plural(Message):
    def __init__(self, one: str, many: str, n: int, /, **fields: object) -> None:
        super().__init__(one, **fields)
        self.many = many
        self.n = n

    def __str__(self) -> str:
        return ngettext(self.text, self.many, self.n, **self.fields)
