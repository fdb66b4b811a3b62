"""Boards that a file reaches by other means than a legal play."""

import re
from itertools import pairwise

from bot.backgammon.notation.files.record import Board
from bot.backgammon.rules import BAR, OFF, Color, Dice, Position, Step, next_steps

_PLACES = {"bar": BAR, "off": OFF}
_PLACE = r"(?:bar|off|2[0-5]|1?[0-9])\*?"
_RUN = re.compile(rf"({_PLACE}(?:/{_PLACE})+)(?:\(([1-4])\))?")
_LONGEST_PLAY = 100


def board_of(position: Position, seen_by: Color) -> Board:
    black, white = position if seen_by is Color.BLACK else position.flipped()
    return black[1:], white[1:]


def as_written(position: Position, play: str) -> Position | None:
    """Return the position after a play as written, ignoring the dice, or None if impossible."""
    runs = [_RUN.fullmatch(word) for word in play[:_LONGEST_PLAY].lower().split()]
    hops = []
    for run in runs:
        if run is None:
            return None
        names = run[1].replace("*", "").split("/")
        places = [_PLACES[name] if name in _PLACES else int(name) for name in names]
        hops += list(pairwise(places)) * int(run[2] or 1)
    for source, target in sorted(hops, reverse=True):
        if source == OFF or target == BAR or not position.mine[source]:
            return None
        opposing = position.opposing(target) if target > OFF else 0
        if opposing > 1:
            return None
        position = position.after(Step(source, target, source - target, hit=opposing == 1))
    return position


def is_part_played(position: Position, dice: Dice, play: str) -> bool:
    """Return whether the play is the start of a legal one."""
    written = as_written(position, play)
    ways: dict[Position, tuple[Step, ...]] = {position: ()}
    for _ in dice.pips[1:]:
        ways = {
            here.after(step): (*steps, step)
            for here, steps in ways.items()
            for step in next_steps(position, dice, steps)
        }
        if written in ways:
            return True
    return False
