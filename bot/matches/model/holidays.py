"""A player's holidays, which stop their clocks in slow matches and draw on an allowance."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.matches.model.conditions import DAY, HOUR, Conditions

ALLOWANCE = 30 * DAY
YEAR = 365 * DAY


class Holiday(NamedTuple):
    """In Unix time."""

    began: float
    until: float


def stops_clock(conditions: Conditions) -> bool:
    """Tell whether a holiday counts in such a match. A tournament or chouette waits for nobody."""
    others_wait = conditions.refereed or conditions.terms.chouette
    return conditions.time is not None and conditions.time.is_slow and not others_wait


def away_until(holidays: Sequence[Holiday], now: float) -> float | None:
    return next((holiday.until for holiday in holidays if holiday.until > now), None)


def allowance_left(holidays: Sequence[Holiday], now: float) -> float:
    """Return the seconds that were not spent away in the year up to `now`, in whole hours."""
    spent = sum(max(0, min(until, now) - max(began, now - YEAR)) for began, until in holidays)
    return max(0, ALLOWANCE - spent // HOUR * HOUR)
