"""The players' clock as one value. Moments are seconds on their server's uptime."""

from enum import IntEnum
from typing import NamedTuple

from bot.backgammon.rules import Color
from bot.matches.model.conditions import DAY, HOUR, TimeControl

TIME_TO_CLAIM = 7 * DAY
LONGEST_PAUSE = 30 * DAY
NOTICE_TO_RESUME = DAY
TIME_TO_ARRIVE = HOUR
_LAST_SHARE = 0.25
"""Of the turn's time, at which the reminder comes."""


class Alert(IntEnum):
    """What the players have been told about this turn's time."""

    NONE = 0
    REMINDED = 1
    OVERDUE = 2


class Pause(NamedTuple):
    until: float
    back: Color | None = None
    """The player who is ready to play on."""
    before_start: bool = False
    """A match clock waits for both players. If one never comes, the match expires."""


class Clock(NamedTuple):
    control: TimeControl
    color: Color
    """Whose time it is."""
    turn_left: float
    banks: tuple[float, float]
    """Below zero by as much as a player is overdue."""
    since: float
    """When it last started or stopped. The times left are as of then."""
    running: bool = False
    """Every action stops it, and it runs again once the board has been shown."""
    alert: Alert = Alert.NONE
    set_aside: float | None = None
    """What was left of a player's turn when they offered to resign."""
    pause: Pause | None = None

    @classmethod
    def new(cls, control: TimeControl, color: Color, now: float) -> "Clock":
        return cls(control, color, control.per_turn, (control.bank, control.bank), now)

    def deadline(self, now: float) -> float:
        """For a clock that stands still, as if it started now."""
        return (self.since if self.running else now) + self.turn_left + self.banks[self.color]

    def is_out(self, now: float) -> bool:
        return self.pause is None and self.deadline(now) <= now

    def started(self, now: float) -> "Clock":
        return self if self.running or self.pause else self._replace(running=True, since=now)

    def stopped(self, at: float) -> "Clock":
        spent = max(0, at - self.since) if self.running else 0
        banks = list(self.banks)
        banks[self.color] -= max(0, spent - self.turn_left)
        return self._replace(
            turn_left=max(0, self.turn_left - spent),
            banks=(banks[0], banks[1]),
            since=max(at, self.since),
            running=False,
        )

    def new_turn(self, color: Color, at: float) -> "Clock":
        black, white = self.stopped(at).banks
        banks = max(0, black), max(0, white)
        return Clock(self.control, color, self.control.per_turn, banks, at, pause=self.pause)

    def paused(self, now: float) -> "Clock":
        return self.new_turn(self.color, now)._replace(pause=Pause(now + LONGEST_PAUSE))

    def waiting_for(self, color: Color, now: float) -> "Clock":
        return self._replace(pause=Pause(now + TIME_TO_ARRIVE, color.opponent, before_start=True))

    def player_back(self, color: Color, now: float) -> "Clock":
        """A pause ends when both are back, or after notice to the other."""
        if self.pause is None or self.pause.back is color:
            return self
        if self.pause.back is color.opponent:
            return self.resumed(now)
        return self._replace(pause=Pause(min(self.pause.until, now + NOTICE_TO_RESUME), color))

    def resumed(self, now: float) -> "Clock":
        return self._replace(pause=None, since=now)

    @property
    def expires_at(self) -> float:
        """When a match that nobody plays or claims gives up its channel."""
        return self.deadline(self.since) + TIME_TO_CLAIM

    @property
    def reminder_at(self) -> float | None:
        """A match clock is in plain sight, so it has none."""
        if self.control.bank or self.alert is not Alert.NONE:
            return None
        return self.deadline(self.since) - self.control.per_turn * _LAST_SHARE
