"""A language's `.po` file, the `.mo` compiled from it, and what can be wrong with them."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import read_po, write_po

from tools.translations.extraction import IN_COMMAND_LIST, ROOT

LOCALES = ROOT / "assets" / "locales"

_DESCRIPTION, _BUTTON, _MESSAGE = 100, 80, 1800
"""Discord's limits. A message has 2,000 characters, some of them for its title and fields."""
_COMMAND = re.compile(r"`/[a-z]+")


def po_file(language: str, locales: Path = LOCALES) -> Path:
    return locales / language / "LC_MESSAGES" / "messages.po"


def present(locales: Path = LOCALES) -> list[str]:
    return sorted(file.parents[1].name for file in locales.glob("*/LC_MESSAGES/messages.po"))


def read(po: Path) -> Catalog:
    with po.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(po: Path, catalogue: Catalog) -> None:
    """Also compiles it. Missing and fuzzy entries are left out there, and so read as English."""
    po.parent.mkdir(parents=True, exist_ok=True)
    with po.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    po.with_suffix(".mo").write_bytes(_compiled(catalogue))


def updated(po: Path, english: Catalog) -> Catalog:
    """A sentence whose English has changed a little keeps its translation, marked fuzzy."""
    catalogue = read(po) if po.exists() else _empty(po.parents[1].name)
    catalogue.update(english, update_creation_date=False)
    return catalogue


def _empty(language: str) -> Catalog:
    return Catalog(
        language,
        header_comment="# See docs/languages.md for how to correct this translation.",
        project="backgammon-bot",
        version=" ",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        fuzzy=False,
    )


def _compiled(catalogue: Catalog) -> bytes:
    done = Catalog(catalogue.locale, fuzzy=False)
    done.mime_headers = catalogue.mime_headers
    for message in catalogue:
        if message.id and not is_open(message):
            done[message.id] = message
    file = io.BytesIO()
    write_mo(file, done)
    return file.getvalue()


def forms(text: object) -> list[str]:
    """A message's English or its translation, with or without plurals."""
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def is_open(message: Message) -> bool:
    return message.fuzzy or not all(forms(message.string))


def problems(po: Path, english: Catalog) -> Iterator[str]:
    catalogue = read(po)
    wanted, found = _by_key(english), _by_key(catalogue)
    for key in found.keys() - wanted.keys():
        yield f"stale: {key[-1]!r}"
    for key, source in wanted.items():
        if key not in found or is_open(found[key]):
            yield f"{'fuzzy' if key in found and found[key].fuzzy else 'missing'}: {key[-1]!r}"
        else:
            for fault in faults(source, forms(found[key].string), catalogue.num_plurals):
                yield f"{fault}: {key[-1]!r}"
    mo = po.with_suffix(".mo")
    if not mo.exists() or _entries(mo.read_bytes()) != _entries(_compiled(catalogue)):
        yield f"{mo.name} is not compiled from {po.name}"


def _by_key(catalogue: Catalog) -> dict[tuple[str | None, ...], Message]:
    return {(message.context, *forms(message.id)): message for message in catalogue if message.id}


def _entries(mo: bytes) -> dict[tuple[str | None, ...], list[str]]:
    return {key: forms(entry.string) for key, entry in _by_key(read_mo(io.BytesIO(mo))).items()}


def faults(source: Message, translations: list[str], plural_forms: int) -> Iterator[str]:
    """What is wrong with one message's translation."""
    english = forms(source.id)
    if len(translations) != (expected := plural_forms if source.pluralizable else 1):
        yield f"needs {expected} forms"
    allowed = set().union(*map(_fields, english))
    for index, text in enumerate(translations):
        original = english[0] if index == 0 and len(translations) > 1 else english[-1]
        try:
            if not _fields(original) <= _fields(text) <= allowed:
                yield "fields differ"
        except ValueError:
            yield "a brace is unpaired"
        if set(_COMMAND.findall(text)) != set(_COMMAND.findall(original)):
            yield "commands differ"
        if any(text.count(mark) % 2 != original.count(mark) % 2 for mark in ("`", "**")):
            yield "Markdown is unpaired"
        if len(text.encode("utf-16-le")) // 2 > (longest := _longest(source)):
            yield f"longer than {longest} characters"


def _fields(text: str) -> set[tuple[str, str, str | None]]:
    """With their formats. A language may do without English's comma between thousands."""
    return {
        (name, (spec or "").replace(",", ""), conversion)
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def _longest(source: Message) -> int:
    """Any short text may be a button's, and the code leaves room for a long one to double."""
    limit = min(max(_BUTTON, 2 * max(map(len, forms(source.id)))), _MESSAGE)
    return min(limit, _DESCRIPTION) if IN_COMMAND_LIST in source.auto_comments else limit
