"""Reads numbers and dates as spreadsheets write them, in any of our languages."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from bot.runtime.values.names import fold
from bot.runtime.values.time_words import LONGEST_TEXT, MONTHS, in_english

_NUMBER = re.compile(r"(\d{1,3}(?:([ .,'])\d{3})(?:\2\d{3})*|\d{1,9})(?:(?!\2)[.,](\d{1,20}))?")
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d{1,20})?e\+\d\d")
_TIME = re.compile(
    r"(?:[t ]|, )(\d\d?:\d\d(?::\d\d)?)(?:[.,]\d+)? ?([ap]m)? ?(z|utc|[+-]\d\d:?\d\d)?$"
)
_FIGURES = re.compile(r"(\d{1,4}) ?([-./年]) ?(\d\d?) ?[-./月] ?(\d{1,4})[.日]?")
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_SERIAL_ZERO = datetime(1899, 12, 30)
"""A cell that has lost its date format holds the days since then."""
_NOON = time(12)


def read_number(text: str) -> float | None:
    """Read `1,623.5`, `1.623,5` or `1 623`. In `1.623`, the three digits are thousands."""
    text = fold(text)
    if _SCIENTIFIC.fullmatch(text):
        return float(text.replace(",", "."))
    if not (found := _NUMBER.fullmatch(text)):
        return None
    return float(re.sub(r"\D", "", found[1]) + "." + (found[3] or "0"))


def read_date(text: str) -> tuple[datetime | None, datetime | None]:
    """Return the moment if days come before months, and the moment if months come first.

    Either is None if it cannot be. A date without a time means noon.
    """
    text = fold(text[: LONGEST_TEXT + 1])
    if _SERIAL.fullmatch(text):
        days = float(text.replace(",", "."))
        moment = _SERIAL_ZERO + timedelta(days if days % 1 else days + 0.5)
        return moment, moment
    clock = _NOON
    if found := _TIME.search(text):
        try:
            text, clock = text[: found.start()].strip(), _time(*found.groups(""))
        except ValueError:
            return None, None
    day_first, month_first = (datetime.combine(d, clock) if d else None for d in _days(text))
    return day_first, month_first


def _time(figures: str, half: str, offset: str) -> time:
    hour, rest = figures.split(":", 1)
    hours = int(hour) % 12 + 12 * (half == "pm") if half else int(hour)
    return time.fromisoformat(f"{hours:02}:{rest}{'Z' if offset.isalpha() else offset}")


@lru_cache(maxsize=1024)
def _days(text: str) -> tuple[date | None, date | None]:
    if found := _FIGURES.fullmatch(text):
        first, mark, second, third = found.groups()
        if len(first) == 4:
            return (_day(first, second, third),) * 2
        day_first = _day(third, second, first)
        # Nobody writes the month first with dots.
        return day_first, day_first if mark == "." else _day(third, first, second)
    for english in in_english(re.sub(r"[-./,]|(?<=\d)(?:st|nd|rd|th|er)\b", " ", text)):
        months = [str(MONTHS.index(word) + 1) for word in english.split() if word in MONTHS]
        numbers = re.findall(r"\d+", english)
        if len(months) == 1 and len(numbers) == 2:
            day, year = numbers[::-1] if len(numbers[0]) == 4 else numbers
            return (_day(year, months[0], day),) * 2
    return None, None


def _day(year: str, month: str, day: str) -> date | None:
    century = 0 if len(year) != 2 else 2000 if int(year) < 70 else 1900
    with suppress(ValueError, OverflowError):
        return date(century + int(year), int(month), int(day))
    return None
