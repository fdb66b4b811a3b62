"""Reads a moment to come, such as `friday 7pm`, `demain 19h30` or `in 2 hours`.

Nothing is guessed. A text that could mean two moments gives both, so that its writer can be asked.
"""

import calendar
import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.runtime.errors import Refusal
from bot.runtime.i18n import Message, _
from bot.runtime.values.durations import LONGEST, days_and_seconds
from bot.runtime.values.names import fold
from bot.runtime.values.time_words import LONGEST_TEXT, MONTHS, WEEKDAYS, in_english
from bot.runtime.values.zones import zone_name, zones_named

_DATE = re.compile(
    r"\b(?:(?P<year>\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:t|\b)"
    r"|(\d\d?)(?:/(\d\d?)(?:/(\d{4}|\d\d))?\b|(?P<dot>\.)(\d\d?)\.(\d{4}|\d\d)?(?!\S)))"
)
_DATE_OR_TIME = re.compile(r"(?<!\S)(0?[1-9]|[12]\d|3[01])\.(0?[1-9]|1[0-2])(?!\S)(?! [ap]m)")
_NOT_A_DAY = rf"(?![\d.]| (?:{'|'.join(MONTHS)}))"
_TIMES = (
    re.compile(r"\b(\d\d?) ?[:.] ?(\d\d)(?::00)?\b(?: (?:h|oclock)\b)?"),
    re.compile(rf"\b(\d\d?) (?:h|oclock)\b(?: (\d\d|\d(?= minute)){_NOT_A_DAY}(?: minute)?)?"),
    re.compile(r"\b(\d\d?)()(?= (?:am|pm|night)\b)"),
    re.compile(rf"\b(?:(?<=at )|(?<=hour )|(?<=[ap]m )|(?<=night ))(\d\d?)(){_NOT_A_DAY}"),
)
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "overmorrow": 2}
_PARTS_OF_DAY = ("am", "pm", "night")
# Turkish puts the word for an hour before a time of day.
_FILLERS = ("at", "hour", "-", "(", ")")

_NO_SUCH_TIME = Message("There is no such date or time.")


class _Unreadable(Exception):
    """The text is no time in the language that was tried."""


def read_moment(text: str, now: float, zone: str, *, usual_time: time | None = None) -> float:
    """Return the Unix time that the text means in `zone`, or raise `Refusal`.

    Where it has several readings the refusal asks which is meant. A day alone is at `usual_time`,
    and is refused without one.
    """
    moments = readings(text, now, zone, usual_time=usual_time)
    if len(moments) > 1:
        choices = ", ".join(f"`{write_moment(moment, zone)}`" for moment in moments)
        raise Refusal(
            Message("That can mean more than one time. Which do you mean? {times}", times=choices)
        )
    return moments[0]


def readings(text: str, now: float, zone: str, *, usual_time: time | None = None) -> list[float]:
    """Return each moment in the next year that the text can mean, or raise `Refusal` if none."""
    if stamp := re.fullmatch(r"<t:([0-9]{1,11})(?::[a-z])?>", fold(text)):
        moments = [float(stamp[1])]
    else:
        text, zones = _split_zone(text, zone)
        clocks = [datetime.fromtimestamp(now, ZoneInfo(each)) for each in zones]
        moments = [m for clock in clocks for m in _in_any_language(text, clock, usual_time)]
    if not moments:
        raise Refusal(
            Message("That time does not exist, because the clocks change to summer time then.")
        )
    if max(moments) <= now:
        raise Refusal(Message("That time has already passed."))
    if soon := sorted({moment for moment in moments if now < moment <= now + LONGEST}):
        return soon
    raise Refusal(Message("That is more than a year away."))


def write_moment(moment: float, zone: str) -> str:
    """Write a moment for where Discord shows no timestamps. `read_moment` reads it back."""
    local = datetime.fromtimestamp(moment, ZoneInfo(zone))
    if local.replace(fold=0).utcoffset() != local.replace(fold=1).utcoffset():
        # The clocks go back, so this time of day comes twice.
        local, zone = local.astimezone(UTC), "UTC"
    weekdays = (
        *(_("Monday"), _("Tuesday"), _("Wednesday"), _("Thursday")),
        *(_("Friday"), _("Saturday"), _("Sunday")),
    )
    return f"{weekdays[local.weekday()]} {local:%Y-%m-%d %H:%M} {zone_name(zone)}"


def months_later(start: datetime, months: int) -> datetime:
    """Return the same day and time of a later month, or its last day if it is too short."""
    year, month = divmod(start.year * 12 + start.month - 1 + months, 12)
    return start.replace(year, month + 1, min(start.day, calendar.monthrange(year, month + 1)[1]))


def _split_zone(text: str, usual: str) -> tuple[str, list[str]]:
    """Take a zone off the end of the text. A bare `-5` is more likely part of a date."""
    words = fold(text).split() if len(text) <= LONGEST_TEXT else []
    for start in range(max(1, len(words) - 3), len(words)):
        name = " ".join(words[start:]).strip("()")
        if not name.startswith("-") and (zones := zones_named(name)):
            return " ".join(words[:start]), [usual] if usual in zones else zones
    return text, [usual]


def _in_any_language(text: str, now: datetime, usual_time: time | None) -> list[float]:
    refusals = []
    for english in in_english(text):
        try:
            return _moments(english, now, usual_time)
        except _Unreadable:
            continue
        except (ValueError, OverflowError):
            refusals.append(Refusal(_NO_SUCH_TIME))
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    raise Refusal(
        Message(
            "I cannot read that time. "
            "Write it like `19:30`, `friday 7pm`, `25 July 19:30` or `in 2 hours`."
        )
    )


def _moments(english: str, now: datetime, usual_time: time | None) -> list[float]:
    length = re.sub(r"^in | in$", "", english)
    later = _after(length, now)
    # `19h30` is a time of day and `48h` a length of time, but `2h` could be either.
    hours = re.fullmatch(r"(\d\d?) h(?: \d\d)?", english)
    if later is None or (hours and 12 < int(hours[1]) < 24):
        return _on_the_calendar(english, now, usual_time)
    if hours and int(hours[1]) <= 12:
        return [later, *_on_the_calendar(english, now, usual_time)]
    return [later]


def _after(length: str, now: datetime) -> float | None:
    if months := re.fullmatch(r"(\d\d?) month", length):
        return months_later(now, int(months[1])).timestamp()
    if parts := days_and_seconds(length):
        return (now + timedelta(seconds=parts[0]) if parts[0] else now).timestamp() + parts[1]
    return None


def _on_the_calendar(english: str, now: datetime, usual_time: time | None) -> list[float]:
    english = _mark_dotted_date(english)
    if figures := _DATE.search(english):
        english = english.replace(figures[0], " ", 1)
    clock = next(filter(None, (pattern.search(english) for pattern in _TIMES)), None)
    if clock:
        english = f"{english[: clock.start()]} {english[clock.end() :]}"
    words = [word for word in re.findall(r"\d+|[^\s.\d]+", english) if word not in _FILLERS]
    part = next((word for word in _PARTS_OF_DAY if word in words), None)
    words = [word for word in words if word not in (part, "night")]
    if not (clock or figures or words):
        raise _Unreadable
    choices = _days(words, figures, now.date())
    if clock:
        times = _times_of_day(clock[1], int(clock[2] or 0), part)
    elif usual_time is not None and not part:
        times = [timedelta(hours=usual_time.hour, minutes=usual_time.minute)]
    else:
        raise Refusal(Message("Add the time of day, like `19:30` or `7pm`."))
    moments = []
    for days in choices:
        for since_midnight in times:
            starts = [datetime.combine(day, time(), now.tzinfo) + since_midnight for day in days]
            coming = (start for start in starts if start.timestamp() > now.timestamp())
            moments += _instants(next(coming, starts[-1]))
    return moments


def _mark_dotted_date(english: str) -> str:
    """Add the last dot to a date like `20.02`, if the rest of the text has the time of day."""
    found = _DATE_OR_TIME.search(english)
    if found is None or _DATE.search(english):
        return english
    before, after = english[: found.start()], english[found.end() :]
    if any(pattern.search(before + after) for pattern in _TIMES):
        return f"{before}{found[0]}.{after}"
    if not before + after:
        raise Refusal(
            Message(
                "That could be a date or a time of day. "
                "Write a time like `20:15`, and a date with its time like `20.02. 19:30`."
            )
        )
    return english


def _instants(local: datetime) -> list[float]:
    """Return when clocks show this time: never, once or twice, because of summer time."""
    moments = {local.replace(fold=fold).timestamp() for fold in (0, 1)}
    return [m for m in moments if datetime.fromtimestamp(m, local.tzinfo).time() == local.time()]


def _times_of_day(written_hour: str, minute: int, part: str | None) -> list[timedelta]:
    """Return each time since midnight that is meant. A night runs on into the next day."""
    hour = int(written_hour)
    if minute > 59 or (hour, minute) > (24, 0) or (part == "am" and hour > 12):
        raise Refusal(_NO_SUCH_TIME)
    if part is None:
        hours = [hour, hour + 12] if len(written_hour) == 1 and hour else [hour]
    elif hour > 12:
        hours = [hour]
    elif part == "night" and hour % 12 < 5:
        hours = [hour % 12 + 24]
    else:
        hours = [hour % 12 + (0 if part == "am" else 12)]
    return [timedelta(hours=each, minutes=minute) for each in hours]


def _days(words: list[str], figures: re.Match[str] | None, today: date) -> list[list[date]]:
    """Return a list of days for each reading. The first on which the time is to come counts."""
    weekdays = [WEEKDAYS.index(word) for word in words if word in WEEKDAYS]
    words = [word for word in words if word not in WEEKDAYS]
    if len(weekdays) > 1 or (figures and words):
        raise _Unreadable
    if figures:
        dates = _in_figures(figures, today)
    elif weekdays and words in ([], ["next"]):
        first = today + timedelta(days=len(words))
        first += timedelta(days=(weekdays[0] - first.weekday()) % 7)
        return [[first, first + timedelta(weeks=1)]]
    elif not words:
        return [[today, today + timedelta(days=1)]]
    elif len(words) == 1 and words[0] in _DAYS_AHEAD:
        dates = [today + timedelta(days=_DAYS_AHEAD[words[0]])]
    elif ahead := re.fullmatch(r"in (\d+) (day|week)|(\d+) (day|week) in", " ".join(words)):
        days = int(ahead[1] or ahead[3]) * (7 if "week" in words else 1)
        dates = [today + timedelta(days=days)]
    else:
        dates = [_in_words(words, today)]
    if fitting := [[day] for day in dates if weekdays in ([], [day.weekday()])]:
        return fitting
    raise Refusal(Message("That date is not on that day of the week."))


def _in_figures(figures: re.Match[str], today: date) -> list[date]:
    if figures["year"]:
        return [_dated(int(figures[3]), int(figures[2]), figures["year"], today)]
    if figures["dot"]:
        return [_dated(int(figures[4]), int(figures[8]), figures[9], today)]
    low, high = sorted((int(figures[4]), int(figures[5])))
    orders = [(high, low), (low, high)] if high <= 12 else [(high, low)]
    return [_dated(day, month, figures[6], today) for day, month in orders]


def _in_words(words: list[str], today: date) -> date:
    months = [MONTHS.index(word) + 1 for word in words if word in MONTHS]
    figures = re.fullmatch(r"(\d\d?)(?: (\d{4}))?", " ".join(w for w in words if w not in MONTHS))
    if len(months) != 1 or figures is None:
        raise _Unreadable
    return _dated(int(figures[1]), months[0], figures[2], today)


def _dated(day: int, month: int, year: str | None, today: date) -> date:
    if year:
        return date(int(year) + 2000 * (len(year) == 2), month, day)
    return date(today.year + ((month, day) < (today.month, today.day)), month, day)
