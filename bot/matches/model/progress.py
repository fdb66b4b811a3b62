"""A match's log, and what reading it so far comes to."""

from collections.abc import Iterable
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
    Stop,
    apply,
)

_TURNS_KEPT = 5


class Cause(StrEnum):
    PLAYER = "player"
    AUTOMATIC = "automatic"
    COMPUTER = "computer"
    RULING = "ruling"
    """The bot ends the match for a player who is out of time, or gone."""
    TAKEN_BACK = "taken back"
    """The line repeats its player's last move, to strike out that and all that followed."""
    KEPT = "kept"
    """A roll that was struck out comes again, and is no new throw."""


class Entry(NamedTuple):
    """A line of the log."""

    action: Action
    color: Color | None
    cause: Cause
    event_id: int
    """Discord's ID for the latest action by a person."""
    member: int | None = None
    """The number of the team member who decided. None for a vote, and outside a team."""

    @property
    def is_chosen_move(self) -> bool:
        return self.cause is Cause.PLAYER and isinstance(self.action, Move)

    @property
    def is_throw(self) -> bool:
        return self.cause is not Cause.KEPT and isinstance(self.action, Roll)


def standing(log: Iterable[Entry]) -> list[Entry]:
    """Return a log without what was taken back, as the rules can replay it."""
    kept: list[Entry] = []
    for entry in log:
        if entry.cause is not Cause.TAKEN_BACK:
            kept.append(entry)
            continue
        while kept:
            struck = kept.pop()
            if struck.is_chosen_move and struck.color is entry.color:
                break
    return kept


class Turn(NamedTuple):
    color: Color
    dice: Dice
    steps: tuple[Step, ...]
    member: int | None = None


By = tuple[Color | None, int | None]
"""An entry's colour and member."""


class LastMove(NamedTuple):
    """A person's latest move, with what it takes to go back to before it."""

    turn: Turn
    match_before: Match
    turns_before: tuple[Turn, ...]
    rolls_since: tuple[Dice, ...] = ()


class Progress(NamedTuple):
    match: Match
    event_id: int
    version: int = 0
    """The length of the log."""
    rolls: int = 0
    """How often the dice were thrown."""
    recent_events: tuple[Event, ...] = ()
    """A person's latest action and all that followed from it."""
    earlier_events: tuple[Event, ...] = ()
    last_actor: Color | None = None
    """Whose request began the recent events."""
    last_turns: tuple[Turn, ...] = ()
    """Of this game."""
    last_moves: tuple[LastMove, ...] = ()
    """One for each side at most. Only rolls and moves of the same game have followed them."""
    kept_rolls: tuple[Dice, ...] = ()
    """Rolls that were shown before a move was taken back, and so come next."""
    taken_back: Turn | None = None
    """The move that the latest entry took back."""
    began_by: tuple[By, By] = ((None, None), (None, None))
    """Who began the earlier events, and the recent ones."""

    def last_move_of(self, color: Color) -> LastMove | None:
        return next((move for move in self.last_moves if move.turn.color is color), None)

    @property
    def last_play(self) -> tuple[Color, tuple[Step, ...]] | None:
        return (self.last_turns[-1].color, self.last_turns[-1].steps) if self.last_turns else None

    @property
    def has_just_rolled(self) -> bool:
        """Return whether the latest action was a person's roll, which they now have to play."""
        kinds = [type(event.action) for event in self.recent_events]
        return bool(self.earlier_events) and kinds == [Roll]

    @property
    def has_just_stopped(self) -> bool:
        """Return whether the latest action made this game a session's last, and did no more."""
        kinds = [type(event.action) for event in self.recent_events]
        return kinds == [Stop] and not self.match.over

    @property
    def news(self) -> tuple[Event, ...]:
        """Return what a board tells. A roll is no news by itself, so what led to it stays."""
        return self.earlier_events * self.has_just_rolled + self.recent_events

    @property
    def news_by(self) -> By:
        """Return who made the first of the `news`."""
        earlier, recent = self.began_by
        return earlier if self.has_just_rolled else recent

    def after(self, entry: Entry) -> "Progress":
        """Return the progress with `entry` added to the log. The rules may refuse it."""
        if entry.cause is Cause.TAKEN_BACK:
            return self._after_taking_back(entry)
        action = entry.action
        event = Event(self.match, action, apply(self.match, action))
        game, turns = self.match.game, self.last_turns
        if isinstance(action, Move) and game.dice:
            turns = (*turns, Turn(game.turn, game.dice, action.steps, entry.member))[-_TURNS_KEPT:]
        elif game.phase is Phase.OVER:
            turns = ()
        recent, earlier, actor = (*self.recent_events, event), self.earlier_events, self.last_actor
        by = self.began_by
        if entry.cause in (Cause.PLAYER, Cause.RULING):
            by = by[1] if self.recent_events else by[0], (entry.color, entry.member)
            recent, earlier, actor = (event,), self.recent_events or earlier, entry.color
            if isinstance(action, Forfeit) and action.on_time:
                actor = action.color.opponent
        return Progress(
            match=event.after,
            event_id=entry.event_id,
            version=self.version + 1,
            rolls=self.rolls + entry.is_throw,
            recent_events=recent,
            earlier_events=earlier,
            last_actor=actor,
            last_turns=turns,
            began_by=by,
            last_moves=() if event.ends_a_game else self._last_moves_after(entry, turns),
            kept_rolls=() if event.ends_a_game else self.kept_rolls[entry.cause is Cause.KEPT :],
        )

    def _last_moves_after(self, entry: Entry, turns: tuple[Turn, ...]) -> tuple[LastMove, ...]:
        action, moves = entry.action, self.last_moves
        if isinstance(action, Roll):
            return tuple(m._replace(rolls_since=(*m.rolls_since, action.dice)) for m in moves)
        if entry.is_chosen_move:
            others = (move for move in moves if move.turn.color is not entry.color)
            return (*others, LastMove(turns[-1], self.match, self.last_turns))
        return moves if isinstance(action, Move) else ()

    def _after_taking_back(self, entry: Entry) -> "Progress":
        move = None if entry.color is None else self.last_move_of(entry.color)
        if move is None:
            raise ValueError("there is no move to take back")
        return Progress(
            match=move.match_before,
            event_id=entry.event_id,
            version=self.version + 1,
            rolls=self.rolls,
            earlier_events=self.recent_events,
            last_actor=move.turn.color.opponent,
            last_turns=move.turns_before,
            kept_rolls=(*move.rolls_since, *self.kept_rolls),
            taken_back=move.turn,
        )
