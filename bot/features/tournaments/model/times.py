"""Times and lengths of time as people type them, and repeats that keep their local time."""

import calendar
import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from itertools import count

from bot.backgammon.rules import Refusal
from bot.runtime.i18n import Message

LONGEST_TEXT = 100
FURTHEST = timedelta(days=366)

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
    **dict.fromkeys(("w", "week", "weeks"), 7 * 86400),
}
_AMOUNT = r"(\d+(?:[.,]\d+)?|an?\b) ?([a-z]+)"
_NUMERIC_DATE = re.compile(
    r"\b(?:(?P<iso>\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t|\b)"
    r"|(\d\d?)(?:/(\d\d?)(?:/(\d{4}|\d\d))?\b|(?P<dot>\.)(\d\d?)\.(\d{4}|\d\d)?(?!\S)))"
)
_CLOCK = re.compile(
    r"\b(\d\d?)(?:[:.h](\d\d)(?::00)?)? ?([ap])\.?m\b\.?|\b(\d\d?)(?:[:.h](\d\d)(?::00)?h?|h)\b"
)

_UNREADABLE = Message(
    "I cannot read that time. "
    "Write it like `19:30`, `friday 7pm`, `2030-01-31 19:30` or `in 2 hours`."
)
_NO_SUCH_TIME = Message("There is no such date or time.")


class Repeat(StrEnum):
    WEEKLY = "weekly"
    MONTHLY = "monthly"


def read_duration(text: str) -> float:
    """In seconds, from the likes of `30m`, `1h30` and `2 days`."""
    text = re.sub(r"(\d ?h ?\d\d?)$", r"\1m", _plain(text).replace(" and ", " "))
    parts = re.findall(_AMOUNT, text)
    if re.sub(_AMOUNT, "", text).strip() or not all(unit in _UNITS for _amount, unit in parts):
        parts = []
    seconds = sum(
        (1 if amount.isalpha() else float(amount.replace(",", "."))) * _UNITS[unit]
        for amount, unit in parts
    )
    if not 60 <= seconds <= FURTHEST.total_seconds():
        raise Refusal(
            Message("Give a time from a minute to a year, like `30 minutes` or `2 days`.")
        )
    return seconds


def read_time(text: str, now: float, zone: tzinfo) -> float:
    """The next moment that fits. What could mean two moments is refused, never guessed."""
    text = _plain(text)
    if text.startswith("in "):
        return now + read_duration(text[3:])
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::[a-z])?>", text):
        moments = [datetime.fromtimestamp(int(stamp[1]), zone)]
    else:
        if in_utc := re.fullmatch(r"(.*) (?:utc|gmt)", text):
            text, zone = in_utc[1], UTC
        try:
            moments = _candidates(text, datetime.fromtimestamp(now, zone).date(), zone)
        except ValueError:
            raise Refusal(_NO_SUCH_TIME) from None
    moment = next((moment for moment in moments if moment.timestamp() > now), None)
    if moment is None:
        raise Refusal(Message("That time has already passed."))
    if moment.timestamp() > now + FURTHEST.total_seconds():
        raise Refusal(Message("That is more than a year away."))
    if datetime.fromtimestamp(moment.timestamp(), zone).time() != moment.time():
        raise Refusal(Message("The clocks go forward then, so that time does not exist."))
    return moment.timestamp()


def _plain(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise Refusal(_UNREADABLE)
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace(", ", " ").split())


def _candidates(text: str, today: date, zone: tzinfo) -> list[datetime]:
    text = re.sub(r"\b(?:12 )?(?:noon|midday)\b", "12:00", text)
    if numeric := _NUMERIC_DATE.search(text):
        text = text.replace(numeric[0], " ", 1)
    clock = _CLOCK.search(text)
    if clock is None:
        raise Refusal(_UNREADABLE)
    words = re.findall(r"\d+(?:st|nd|rd|th)?|[^\s.]+", text.replace(clock[0], " ", 1))
    words = [word for word in words if word not in ("at", "on", "the", "of", "this", "@", "-")]
    at = _time_of_day(clock, evening="tonight" in words)
    return [datetime.combine(day, at, zone) for day in _days(words, numeric, today)]


def _time_of_day(clock: re.Match[str], *, evening: bool) -> time:
    hours, minute = clock[1] or clock[4], int(clock[2] or clock[5] or 0)
    hour = int(hours)
    if clock[3]:
        if not 1 <= hour <= 12:
            raise Refusal(_NO_SUCH_TIME)
        hour = hour % 12 + 12 * (clock[3] == "p")
    elif evening and 1 <= hour < 12:
        hour += 12
    elif len(hours) == 1 and hour:
        raise Refusal(Message("Is that morning or evening? Add am or pm, or write it like 07:30."))
    return time(hour, minute)


def _days(words: list[str], numeric: re.Match[str] | None, today: date) -> list[date]:
    """The days that the words could mean, soonest first."""
    weekday = next((n for word in words if (n := _named(word, _WEEKDAYS)) is not None), None)
    words = [word for word in words if _named(word, _WEEKDAYS) is None]
    if numeric:
        if words:
            raise Refusal(_UNREADABLE)
        days = _in_figures(numeric, today)
    elif weekday is not None and words in ([], ["next"]):
        first = today + timedelta(days=len(words))
        first += timedelta(days=(weekday - first.weekday()) % 7)
        days = [first, first + timedelta(weeks=1)]
    elif not words:
        days = [today, today + timedelta(days=1)]
    elif words in (["today"], ["tonight"], ["tomorrow"]):
        days = [today + timedelta(days=words == ["tomorrow"])]
    else:
        days = _in_words(words, today)
    if weekday is not None:
        days = [day for day in days if day >= today][:1] if numeric or words[1:] else days
        if any(day.weekday() != weekday for day in days):
            raise Refusal(Message("That date is not on that day of the week."))
    return days


def _named(word: str, names: tuple[str, ...]) -> int | None:
    return next(
        (n for n, name in enumerate(names) if len(word) > 2 and name.startswith(word)), None
    )


def _in_figures(numeric: re.Match[str], today: date) -> list[date]:
    if numeric["iso"]:
        return _dated(int(numeric[3]), int(numeric[2]), numeric["iso"], today)
    if numeric["dot"]:
        return _dated(int(numeric[4]), int(numeric[8]), numeric[9], today)
    one, other = int(numeric[4]), int(numeric[5])
    if one != other and max(one, other) <= 12:
        raise Refusal(Message("That date can be read two ways. Write it like 2030-01-31."))
    return _dated(max(one, other), min(one, other), numeric[6], today)


def _in_words(words: list[str], today: date) -> list[date]:
    months = [n + 1 for word in words if (n := _named(word, _MONTHS)) is not None]
    rest = " ".join(word for word in words if _named(word, _MONTHS) is None)
    figures = re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)?(?: (\d{4}))?", rest)
    if len(months) != 1 or figures is None:
        raise Refusal(_UNREADABLE)
    return _dated(int(figures[1]), months[0], figures[2], today)


def _dated(day: int, month: int, year: str | None, today: date) -> list[date]:
    if year:
        return [date(int(year) + 2000 * (len(year) == 2), month, day)]
    return [date(today.year + ((month, day) < (today.month, today.day)), month, day)]


def next_edition(first: float, repeat: Repeat, now: float, zone: tzinfo) -> float:
    """Counted from the first, so that a short month or a skipped hour shifts only one edition."""
    start = datetime.fromtimestamp(first, zone)
    moments = (_later(start, repeat, steps).timestamp() for steps in count(1))
    return next(moment for moment in moments if moment > now)


def _later(start: datetime, repeat: Repeat, steps: int) -> datetime:
    if repeat is Repeat.WEEKLY:
        return start + timedelta(weeks=steps)
    year, month = divmod(start.year * 12 + start.month - 1 + steps, 12)
    return start.replace(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))
