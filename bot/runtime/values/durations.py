"""Reads a length of time, such as `90m`, `1h30`, `1.5 hours`, `2 Tage` or `１２ｈ`."""

import re
from collections.abc import Sequence

from bot.runtime.errors import Refusal
from bot.runtime.i18n import Message
from bot.runtime.values.time_words import in_english

LONGEST = 366 * 86400

_MOST_WORDS = 6
_SECONDS = {"second": 1, "minute": 60, "h": 3600, "hour": 3600, "day": 86400, "week": 7 * 86400}
_PART = re.compile(r"([0-9]{1,6}(?:[.,][0-9]{1,2})?) (second|minute|hour|h|day|week)(?: |$)")


def read_duration(text: str) -> int:
    """Return the seconds in a length of time from a minute to a year, or raise `Refusal`."""
    seconds = duration_in(text)
    if seconds is None or not 60 <= seconds <= LONGEST:
        raise Refusal(
            Message("Give a time from a minute to a year, like `30 minutes` or `2 days`.")
        )
    return seconds


def duration_in(text: str) -> int | None:
    """Return the seconds, however many, or None if the whole text is not a length of time."""
    readings = map(days_and_seconds, in_english(text))
    return next((round(sum(parts)) for parts in readings if parts), None)


def days_and_seconds(english: str) -> tuple[float, float] | None:
    """Return the seconds given as days or weeks, and those given in smaller units.

    They are kept apart because a day on the calendar can have 23 or 25 hours.
    """
    english = re.sub(r"\b((?:h|hour) [0-5][0-9])$", r"\1 minute", english)
    if not english or _PART.sub("", english):
        return None
    parts = [(float(n.replace(",", ".")), _SECONDS[unit]) for n, unit in _PART.findall(english)]
    units = [unit for _amount, unit in parts]
    if units != sorted(set(units), reverse=True):
        return None
    return (
        sum(amount * unit for amount, unit in parts if unit >= _SECONDS["day"]),
        sum(amount * unit for amount, unit in parts if unit < _SECONDS["day"]),
    )


def leading_duration(words: Sequence[str]) -> int:
    """Return how many of the first words make one length of time, or 0.

    A bare number at the end is left out, since in `12h 11` it is another option's value.
    """
    for used in range(min(len(words), _MOST_WORDS), 0, -1):
        if not words[used - 1].isdecimal() and duration_in(" ".join(words[:used])) is not None:
            return used
    return 0
