"""The players' clock: one state machine. Moments are seconds on their server's uptime.

    STARTING ─┐                               ┌─ out of time ─▶ OVERDUE, or the match is lost
    WAITING ──┼─ both here ─▶ CALLED ─┐       │
    PAUSED ───┘  or its end     ▲     ├─ board shown ─▶ RUNNING ─ an action ─▶ UNSEEN
                       a break ─┘     │       └─ on holiday ─▶ AWAY ─ its end ─▶ CALLED
                              UNSEEN ─┘

Time passes only in RUNNING, and only a shown board leads there.
"""

from enum import StrEnum
from typing import NamedTuple

from bot.backgammon.rules import Color
from bot.matches.model.conditions import DAY, HOUR, MINUTE, TimeControl

TIME_TO_CLAIM = 7 * DAY
LONGEST_PAUSE = 30 * DAY
TIME_TO_START = HOUR
TIME_TO_JOIN = DAY
"""How long a waiting clock waits for the second side, once the first is back."""
GONE_AFTER = 5 * MINUTE
"""A player in a live game who has been kept waiting this long may have left."""
TIME_TO_RETURN = MINUTE
"""What a player in a live game gets to answer a ping."""
_SLOW_TIME_TO_RETURN = 12 * HOUR
"""It is less than a day, so that a nightly restart cannot keep a turn going for ever."""
LONGEST_NOTICE = DAY
"""The reminder comes with a quarter of the turn left, or with this if it is less."""


class State(StrEnum):
    UNSEEN = "unseen"
    """It starts when the board is shown."""
    CALLED = "called"
    """It starts when the board is shown, and that board must ping."""
    RUNNING = "running"
    OVERDUE = "overdue"
    """The turn's time is up. The opponent may claim, and until then a late move stands."""
    AWAY = "away"
    """The side on turn is on holiday, or timed out by a moderator."""
    STARTING = "starting"
    """A new match clock waits for both sides. If one never comes, the match expires."""
    WAITING = "waiting"
    """After a long break, a live clock waits for both sides."""
    PAUSED = "paused"
    """Both sides have agreed to stop it."""


class Clock(NamedTuple):
    control: TimeControl
    state: State
    color: Color
    """Whose time it is."""
    turn_left: float
    banks: tuple[float, float]
    since: float
    """When it entered this state. The times left are as of then."""
    reminded: bool = False
    """The turn's checkpoint has passed. See `checkpoint`."""
    until: float = 0
    """When a held clock stops waiting."""
    here: Color | None = None
    """The side that is ready for a held clock to run."""
    away: tuple[float, float] = (0, 0)
    """Until when each side is away."""

    @classmethod
    def new(cls, control: TimeControl, color: Color, now: float) -> "Clock":
        return cls(control, State.UNSEEN, color, control.per_turn, (control.bank,) * 2, now)

    @property
    def is_held(self) -> bool:
        """Return whether the clock waits for both sides to be here."""
        return self.state in (State.STARTING, State.WAITING, State.PAUSED)

    @property
    def is_running(self) -> bool:
        return self.state is State.RUNNING

    @property
    def awaits_board(self) -> bool:
        return self.state in (State.UNSEEN, State.CALLED)

    @property
    def is_nearly_out(self) -> bool:
        """Return whether the reminder has been given, and the turn's time is still being spent."""
        is_spent = self.is_running or self.awaits_board
        return self.reminded and is_spent and not self.control.bank

    def deadline(self, now: float) -> float:
        """Return when time runs out. A clock that stands still is taken to start `now`."""
        start = self.since if self.state in (State.RUNNING, State.OVERDUE) else now
        return start + self.turn_left + self.banks[self.color]

    def is_out(self, now: float) -> bool:
        return self.state is State.OVERDUE or (self.is_running and self.deadline(now) <= now)

    @property
    def expires_at(self) -> float:
        """Return when a match that nobody plays or claims gives up its channel."""
        return max(self.deadline(self.since), self.excused_until) + TIME_TO_CLAIM

    @property
    def excused_until(self) -> float:
        """Return when both sides are next expected to be there, after any holiday or pause."""
        return max(self.since, *self.away, self.until if self.state is State.PAUSED else 0)

    @property
    def alarm_at(self) -> float:
        """Return when something next happens if nobody acts."""
        if self.is_held:
            return self.until
        if self.state is State.AWAY:
            return self.away[self.color]
        if not self.is_running:
            return self.expires_at
        return self.deadline(self.since) if self.reminded else self.checkpoint

    @property
    def checkpoint(self) -> float:
        """Return when the reminder is due, or a match clock's delay ends.

        Then, as at the deadline, the bot makes sure that the side on turn is able to play.
        """
        return self.since + self.turn_left - (0 if self.control.bank else self._notice)

    @property
    def _notice(self) -> float:
        return min(self.control.per_turn / 4, LONGEST_NOTICE)

    def shown(self, now: float) -> "Clock":
        """Start a clock that was waiting for its board."""
        if not self.awaits_board:
            return self
        state = State.AWAY if self.away[self.color] > now else State.RUNNING
        return self._replace(state=state, since=now)

    def stopped(self, at: float) -> "Clock":
        """Charge a running clock's time up to `at`, and wait for a new board."""
        if not self.is_running:
            return self
        spent = max(0, at - self.since)
        bank = max(0, self.banks[self.color] - max(0, spent - self.turn_left))
        return self._replace(
            state=State.UNSEEN,
            turn_left=max(0, self.turn_left - spent),
            banks=_with(self.banks, self.color, bank),
            since=max(at, self.since),
        )

    def unspent(self) -> "Clock":
        """Stop a running clock, and charge nothing since it was started."""
        return self.stopped(self.since)

    def new_turn(self, color: Color, at: float) -> "Clock":
        """Give `color` a whole turn. A held clock stays held."""
        fresh = self.stopped(at)._replace(
            color=color, turn_left=self.control.per_turn, reminded=False
        )
        return fresh if self.is_held else fresh._replace(state=State.UNSEEN, since=at)

    def called(self, now: float) -> "Clock":
        """Stop until a new board pings the side on turn, and give them time to come."""
        clock, per_turn = self.stopped(now), self.control.per_turn
        if self.control.is_live:
            left = min(clock.turn_left, per_turn) + TIME_TO_RETURN
        else:
            left = max(clock.turn_left, min(self._notice, _SLOW_TIME_TO_RETURN))
        reminded = clock.reminded or left <= self._notice
        return clock._replace(state=State.CALLED, turn_left=left, reminded=reminded)

    def overdue(self) -> "Clock":
        deadline = self.deadline(self.since)
        return self._replace(state=State.OVERDUE, turn_left=0, since=deadline)

    def held(self, state: State, now: float, until: float, here: Color | None = None) -> "Clock":
        """Wait for both sides, and then give at least a whole turn."""
        left = max(self.stopped(now).turn_left, self.control.per_turn)
        fresh = self.new_turn(self.color, now)._replace(turn_left=left)
        return fresh._replace(state=state, since=now, until=until, here=here)

    def arrived(self, color: Color, now: float, *, opponent_stays: bool = False) -> "Clock":
        """Note that a side is here. A held clock is released when both are."""
        if not self.is_held:
            return self
        state, until = self.state, self.until
        if self.here is color.opponent:
            if opponent_stays or not self.control.is_live or now - self.since <= GONE_AFTER:
                return self.released(now, by=color)
            # The other side may have left since, so it must say again that it is here.
            if state is State.STARTING:
                until = now + TIME_TO_START
            else:
                state = State.WAITING
        if state is State.WAITING:
            until = min(until, now + TIME_TO_JOIN)
        return self._replace(state=state, since=now, until=until, here=color)

    def released(self, now: float, by: Color | None = None) -> "Clock":
        """End a hold. The side on turn is called, unless it ended the hold itself."""
        clock = self._replace(state=State.UNSEEN, since=now, until=0, here=None)
        return clock if by is self.color else clock.called(now)

    def away_until(self, color: Color, until: float, now: float) -> "Clock":
        """Begin, change or end a side's absence. It adds no time, and saves no overdue turn."""
        clock = self._replace(away=_with(self.away, color, until))
        if color is not self.color or self.is_out(now):
            return clock
        if self.is_running and until > now:
            return clock.stopped(now)._replace(state=State.AWAY)
        if self.state is State.AWAY and until <= now:
            return clock._replace(state=State.CALLED, since=now)
        return clock

    def back(self, color: Color, now: float) -> "Clock":
        """End a side's absence, if it has one."""
        return self.away_until(color, min(self.away[color], now), now)


def _with(pair: tuple[float, float], color: Color, value: float) -> tuple[float, float]:
    return (value, pair[1]) if color is Color.BLACK else (pair[0], value)
