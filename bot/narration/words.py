"""Quantities and names that sentences take as fields."""

from collections.abc import Sequence

from bot.matches.model.conditions import DAY, HOUR, MINUTE
from bot.matches.model.seats import Seat, name_of
from bot.matches.model.table import Table
from bot.runtime.i18n import _, ngettext

Names = tuple[str, str]
"""Ready to print, by colour."""
_SHORTEST_NAME, _SHORT_NAME = 4, 12


def names_of(table: Table) -> Names:
    if table.chouette:
        # Translators: in a chouette, the one player who plays against all the others.
        return _("The box"), _("The team")
    return name_of(table.seats[0]), name_of(table.seats[1])


def short_names(people: Sequence[Seat]) -> list[str]:
    """Return names to list on a phone. A long one is cut, unless it could then be another's."""
    whole = [name_of(person) for person in people]
    short = [_shortened(name) for name in whole]
    return [cut if short.count(cut) == 1 else name for name, cut in zip(whole, short, strict=True)]


def _shortened(name: str) -> str:
    if len(name) <= _SHORT_NAME:
        return name
    first = name.partition(" ")[0]
    return first if _SHORTEST_NAME <= len(first) <= _SHORT_NAME else name[: _SHORT_NAME - 1] + "…"


def duration(seconds: int) -> str:
    if seconds % DAY == 0:
        return ngettext("{n} day", "{n} days", seconds // DAY)
    if seconds % HOUR == 0:
        return ngettext("{n} hour", "{n} hours", seconds // HOUR)
    if seconds % MINUTE == 0:
        return ngettext("{n} minute", "{n} minutes", seconds // MINUTE)
    return ngettext("{n} second", "{n} seconds", seconds)


def signed(number: float) -> str:
    return f"{number:+.0f}".replace("-", "−")


def count(number: int, noun: str, plural: str | None = None) -> str:
    """Return a number with its noun in English, for the log. Text for players takes `ngettext`."""
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"
