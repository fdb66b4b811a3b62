"""A position that a server votes on, and the streaks that its daily puzzles make."""

from datetime import date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.backgammon.rules import Match

POSTED_AT = time(8)


class Poll(NamedTuple):
    id: int
    server_id: int
    match: Match
    day: int | None = None
    """Only a daily puzzle has one, and the fields after it."""
    best: str | None = None
    is_starter: bool = False
    posted_in: int | None = None


class Votes(NamedTuple):
    """The votes that one answer got."""

    answer: str
    is_right: bool
    voters: int


class Streak(NamedTuple):
    last_day: int = 0
    days: int = 0
    """Solved in a row up to `last_day`, the last on which they answered."""
    longest: int = 0
    solved: int = 0
    answered: int = 0

    def on(self, day: int) -> int:
        """Return the streak's length on `day`. A whole day without an answer ends it."""
        return self.days if day <= self.last_day + 1 else 0

    def after(self, day: int, *, right: bool) -> "Streak":
        days = self.on(day) + 1 if right else 0
        return Streak(day, days, max(days, self.longest), self.solved + right, self.answered + 1)


def day_at(unix: float, zone: str) -> int:
    return datetime.fromtimestamp(unix, ZoneInfo(zone)).toordinal()


def moment_of(day: int, zone: str, at: time = time.min) -> float:
    return datetime.combine(date.fromordinal(day), at, ZoneInfo(zone)).timestamp()
