"""Which buttons to offer, so that a play takes few taps and their order says nothing of its worth.

A tap makes one step, a pair, one checker's run, or all that is left of the play. Choices are in
board order, rearmost checker first.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.backgammon.notation.moves.writing import write_unmistakable
from bot.backgammon.rules import (
    CUBE_ACTIONS,
    Choice,
    Dice,
    Illegal,
    Match,
    Move,
    Play,
    Position,
    Step,
    cube_choices,
    cube_word,
    has_more_plays_than,
    legal_plays,
    legal_steps,
    next_steps,
    play_out,
    position_after,
    unused_pips,
)
from bot.runtime.i18n import Message

MOST_TAPS = 12
"""More buttons push the text off a phone's screen. Only one die's own steps may exceed it."""
MOST_WHOLE_PLAYS = 10
"""A longer list is slower to search than a second tap is to make."""

Steps = tuple[Step, ...]


class Tap(NamedTuple):
    """One button of a play: the `steps` that it adds, and whether it `finishes` the play."""

    label: str
    steps: Steps
    finishes: bool


class TapPlan(NamedTuple):
    """The buttons to offer next, in `groups` of one kind, such as one die's steps.

    No groups means that the play is complete. `other_die` is one whose steps did not fit.
    """

    groups: Sequence[Sequence[Tap]]
    other_die: int | None = None

    @property
    def taps(self) -> list[Tap]:
        return [tap for group in self.groups for tap in group]


def plan_taps(position: Position, dice: Dice, taken: Sequence[Step] = (), die: int = 0) -> TapPlan:
    """Return the buttons to offer after `taken`. `die` is shown if both dice's do not fit."""
    singles = sorted(next_steps(position, dice, taken), reverse=True)
    if not singles:
        return TapPlan(())
    here, pips = position_after(position, dice, taken), unused_pips(dice, taken)
    left = len(pips)
    if not has_more_plays_than(MOST_WHOLE_PLAYS, here, pips):
        endings = _endings(position, dice, taken)
        if len(endings) <= MOST_WHOLE_PLAYS:
            return TapPlan([[_tap(steps, True) for steps in _in_board_order(endings)]])
        left = max(map(len, endings))

    by_die = {
        pip: [_tap((step,), left == 1) for step in singles if step.die == pip]
        for pip in sorted({step.die for step in singles}, reverse=True)
    }
    groups, other_die = list(by_die.values()), None
    if len(singles) > MOST_TAPS and len(by_die) > 1:
        shown, other_die = sorted(by_die, key=lambda each: each != die)
        groups = [by_die[shown]]
    for shortcuts in _shortcuts(here, dice, singles) if left > 1 and not other_die else ():
        # All of a kind or none, since a selection would look like advice.
        if shortcuts and sum(map(len, groups)) + len(shortcuts) <= MOST_TAPS:
            groups.append([_tap(steps, left == 2) for steps in _in_board_order(shortcuts)])
    return TapPlan(groups, other_die)


def encode_steps(steps: Sequence[Step]) -> str:
    """Short enough for a button's ID: a letter for the point that each step leaves, and its die."""
    return "".join(f"{chr(ord('a') + step.source)}{step.die}" for step in steps)


def decode_steps(code: str, position: Position, dice: Dice) -> Steps:
    """Refuses steps that do not begin a legal play."""
    steps: list[Step] = []
    for piece in re.findall("..?", code):
        open_steps = {encode_steps([step]): step for step in next_steps(position, dice, steps)}
        if piece not in open_steps:
            raise Illegal(Message("That is not a legal way to play {roll}.", roll=dice.spoken))
        steps.append(open_steps[piece])
    return tuple(steps)


def encode_choice(choice: Choice) -> str:
    return encode_steps(choice.steps) if isinstance(choice, Move) else cube_word(choice)


def decode_choice(code: str, match: Match) -> Choice:
    """Return the whole play or the cube action that `code` stands for. Refuse an illegal one."""
    game = match.game
    if game.dice:
        steps = decode_steps(code, game.position, game.dice)
        play_out(game.position, game.dice, steps)
        return Move(steps)
    if code not in map(cube_word, cube_choices(match)):
        raise Illegal(Message("That is not one of the choices in this position."))
    return CUBE_ACTIONS[code]


def _endings(position: Position, dice: Dice, taken: Sequence[Step]) -> list[Steps]:
    """Return one way to reach each position in which the play can end."""
    plays = legal_plays(position, dice)
    if not taken:
        return [play.steps for play in plays]
    reached = {position_after(position, dice, taken): Steps()}
    for die in unused_pips(dice, taken):
        further: dict[Position, Steps] = {}
        for here, steps in reached.items():
            for step in legal_steps(here, die):
                further.setdefault(here.after(step), (*steps, step))
        reached = further or reached
    return list(reached.values())


def _shortcuts(here: Position, dice: Dice, singles: Sequence[Step]) -> Iterator[list[Steps]]:
    """Two dice in one tap: pairs of checkers, and then one checker moved twice."""
    twos = [
        Play((first, second), between.after(second))
        for first in singles
        for between in [here.after(first)]
        for second in legal_steps(between, sum(dice) - first.die)
        if second.source == first.target or (dice.is_double and second.source == first.source)
    ]
    yield [steps for steps, _ in twos if steps[0].source == steps[1].source]
    runs = {result: steps for steps, result in twos if steps[0].target == steps[1].source}
    yield list(runs.values())


def _in_board_order(choices: Iterable[Steps]) -> list[Steps]:
    return sorted(choices, key=lambda steps: sorted(steps, reverse=True), reverse=True)


def _tap(steps: Steps, finishes: bool) -> Tap:
    return Tap(write_unmistakable(steps), steps, finishes)
