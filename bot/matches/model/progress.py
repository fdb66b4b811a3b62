"""A match's log, and what reading it so far comes to."""

from enum import StrEnum
from typing import NamedTuple

from bot.backgammon.rules import (
    Action,
    Color,
    Dice,
    Event,
    Forfeit,
    Match,
    Move,
    Phase,
    Roll,
    Step,
    apply,
)

_TURNS_KEPT = 5


class Cause(StrEnum):
    PLAYER = "player"
    AUTOMATIC = "automatic"
    COMPUTER = "computer"
    RULING = "ruling"
    """The bot ends the match for a player who is out of time, or gone."""


class Entry(NamedTuple):
    """A line of the log."""

    action: Action
    color: Color | None
    cause: Cause
    event_id: int
    """Discord's ID for the latest action by a person."""
    member: int | None = None
    """The number of the team member who decided. None for a vote, and outside a team."""


class Turn(NamedTuple):
    color: Color
    dice: Dice
    steps: tuple[Step, ...]


class Progress(NamedTuple):
    match: Match
    event_id: int
    version: int = 0
    """The length of the log."""
    rolls: int = 0
    recent_events: tuple[Event, ...] = ()
    """A person's latest action and all that followed from it."""
    earlier_events: tuple[Event, ...] = ()
    last_actor: Color | None = None
    """Whose request began the recent events."""
    last_turns: tuple[Turn, ...] = ()
    """Of this game."""

    @property
    def last_play(self) -> tuple[Color, tuple[Step, ...]] | None:
        return (self.last_turns[-1].color, self.last_turns[-1].steps) if self.last_turns else None

    @property
    def has_just_rolled(self) -> bool:
        """Return whether the latest action was a person's roll, which they now have to play."""
        kinds = [type(event.action) for event in self.recent_events]
        return bool(self.earlier_events) and kinds == [Roll]

    def after(self, entry: Entry) -> "Progress":
        """Return the progress with `entry` added to the log. The rules may refuse it."""
        action = entry.action
        event = Event(self.match, action, apply(self.match, action))
        game, turns = self.match.game, self.last_turns
        if isinstance(action, Move) and game.dice:
            turns = (*turns, Turn(game.turn, game.dice, action.steps))[-_TURNS_KEPT:]
        elif game.phase is Phase.OVER:
            turns = ()
        recent, earlier, actor = (*self.recent_events, event), self.earlier_events, self.last_actor
        if entry.cause in (Cause.PLAYER, Cause.RULING):
            recent, earlier, actor = (event,), self.recent_events, entry.color
            if isinstance(action, Forfeit) and action.on_time:
                actor = action.color.opponent
        version, rolls = self.version + 1, self.rolls + isinstance(action, Roll)
        return Progress(event.after, entry.event_id, version, rolls, recent, earlier, actor, turns)
