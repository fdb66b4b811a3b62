"""When a tournament that repeats is next held."""

from datetime import datetime, timedelta, tzinfo
from enum import StrEnum
from itertools import count

from bot.runtime.values.moments import months_later


class Repeat(StrEnum):
    WEEKLY = "weekly"
    MONTHLY = "monthly"


def next_edition(first: float, repeat: Repeat, now: float, zone: tzinfo) -> float:
    """Return the next start after `now`, at the same local time as the first.

    It counts from the first, so that a short month or a skipped hour shifts only one edition.
    """
    start = datetime.fromtimestamp(first, zone)
    moments = (_later(start, repeat, steps).timestamp() for steps in count(1))
    return next(moment for moment in moments if moment > now)


def _later(start: datetime, repeat: Repeat, steps: int) -> datetime:
    if repeat is Repeat.WEEKLY:
        return start + timedelta(weeks=steps)
    return months_later(start, steps)
