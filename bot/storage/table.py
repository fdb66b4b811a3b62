"""A table: a match together with its players, its channel, its dice and its clock."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from bot.engine import Level
from bot.rules import (
    Action,
    Color,
    Event,
    Forfeit,
    Match,
    Move,
    Phase,
    Resign,
    Roll,
    Step,
    Stop,
    Terms,
    apply,
)

TERMINAL = 0
"""Stands in for a server's ID."""


class Player(NamedTuple):
    id: int
    name: str


COMPUTER = Player(0, "Computer")


class Place(NamedTuple):
    server_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel that holds the thread."""
    private: bool = False


@dataclass(frozen=True, slots=True)
class Offer:
    """What a challenge proposes."""

    terms: Terms
    rated: bool = True
    """Counts for a leaderboard: the ratings in a match, and otherwise the points table."""
    hints: bool = False
    level: Level | None = None
    """Set when the computer plays White."""
    time_limit: int | None = None
    """Seconds a turn."""


class Status(StrEnum):
    OFFERED = "offered"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"
    EXPIRED = "expired"
    VOID = "void"


class Alarm(StrEnum):
    """What happens next if nobody acts."""

    LAPSE = "lapse"
    REMIND = "remind"
    TIME_UP = "time up"
    EXPIRE = "expire"
    RESUME = "resume"


class Proposal(StrEnum):
    """What takes both players' agreement."""

    ABORT = "abort"
    PAUSE = "pause"
    RESUME = "resume"


class Cause(StrEnum):
    PLAYER = "player"
    AUTOMATIC = "automatic"
    COMPUTER = "computer"


class Entry(NamedTuple):
    """A line of the log."""

    action: Action
    color: Color | None
    cause: Cause
    event_id: int


class RatingChange(NamedTuple):
    old: float
    new: float


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    place: Place
    offer: Offer
    black: Player
    """The challenger."""
    white: Player | None
    seed: bytes = field(repr=False)
    fingerprint: str
    match: Match
    event_id: int
    """The event behind the latest action by a person."""
    status: Status = Status.OFFERED

    version: int = 0
    """The length of the log."""
    rolls: int = 0
    news: tuple[Event, ...] = ()
    """A person's latest action and all that followed from it."""
    older_news: tuple[Event, ...] = ()
    last_play: tuple[Color, tuple[Step, ...]] | None = None

    revision: int = 1
    """Counts the changes that the channel must see, in the log or beside it."""
    shown: int = 0
    message_id: int | None = None

    deadline: float | None = None
    turn_shown: bool = False
    """The player on the clock has been shown their turn. Until then nobody can claim."""
    time_left: float | None = None
    """On the clock of the player on turn, while their resignation awaits its answer."""
    alarm: Alarm | None = None
    alarm_at: float | None = None
    proposal: Proposal | None = None
    proposer: Color | None = None
    rolling_on: Color | None = None
    """Shut out on the bar, and waiving their cube decisions until a point opens."""
    closed_by: int | None = None
    rating_changes: tuple[RatingChange, ...] = ()
    """By colour, once a rated match has finished."""

    @property
    def is_open(self) -> bool:
        return self.status in (Status.OFFERED, Status.PLAYING)

    @property
    def is_paused(self) -> bool:
        return self.alarm is Alarm.RESUME

    @property
    def to_act(self) -> Color | None:
        return self.match.to_act if self.status is Status.PLAYING else None

    @property
    def awaits_computer(self) -> bool:
        return self.offer.level is not None and self.to_act is Color.WHITE

    @property
    def has_just_rolled(self) -> bool:
        """The latest action was a person's roll, and they now have it to play."""
        return bool(self.older_news) and [type(event.action) for event in self.news] == [Roll]

    @property
    def viewer(self) -> Color:
        """Whose side the board is drawn from."""
        if self.offer.level:
            return Color.BLACK
        return self.match.game.turn if self.to_act is None else self.to_act

    @property
    def last_actor(self) -> Color | None:
        """The player whose action made the news."""
        before, action, _ = self.news[0]
        if isinstance(action, Forfeit) and action.on_time:
            return action.color.opponent
        if isinstance(action, Forfeit | Resign):
            return action.color
        return None if isinstance(action, Stop) else before.to_act

    @property
    def names(self) -> tuple[str, str]:
        return self.black.name, self.white.name if self.white else Color.WHITE.label

    def player(self, color: Color) -> Player:
        player = self.black if color is Color.BLACK else self.white
        assert player is not None
        return player

    def color_of(self, player_id: int) -> Color | None:
        if player_id == self.black.id:
            return Color.BLACK
        return Color.WHITE if self.white and player_id == self.white.id else None

    def after(self, entry: Entry) -> "Table":
        """The table with one more line in its log. The rules may refuse it."""
        action = entry.action
        event = Event(self.match, action, apply(self.match, action))
        last_play = self.last_play
        if isinstance(action, Move):
            last_play = (self.match.game.turn, action.steps)
        elif self.match.game.phase is Phase.OVER:
            last_play = None
        fresh = entry.cause is Cause.PLAYER
        return replace(
            self,
            match=event.after,
            event_id=entry.event_id,
            version=self.version + 1,
            rolls=self.rolls + isinstance(action, Roll),
            news=(event,) if fresh else (*self.news, event),
            older_news=self.news if fresh else self.older_news,
            last_play=last_play,
        )
