"""What a roll allows: single steps, whole plays, and the obligation to use the dice."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.backgammon.rules.dice import Dice
from bot.backgammon.rules.position import BAR, HOME, OFF, Position, Step, rearmost
from bot.backgammon.rules.refusals import Illegal
from bot.runtime.i18n import Message


class Play(NamedTuple):
    """A whole turn. `result` is still seen by the mover, and is what tells two plays apart."""

    steps: tuple[Step, ...]
    result: Position


def legal_steps(position: Position, die: int) -> list[Step]:
    """Return every way to play one die, rearmost checker first, ignoring the rest of the roll."""
    return list(_recent_steps(position, die))


@lru_cache(maxsize=256)
def _recent_steps(position: Position, die: int) -> list[Step]:
    return _steps_from(position, die, BAR)


def _steps_from(position: Position, die: int, ceiling: int) -> list[Step]:
    mine, theirs = position
    rear = rearmost(mine)
    steps = []
    for source in (BAR,) if rear == BAR else range(min(rear, ceiling), OFF, -1):
        if not mine[source]:
            continue
        target = source - die
        if target > OFF:
            opposing = theirs[BAR - target]
            if opposing < 2:
                steps.append(Step(source, target, die, opposing == 1))
        elif rear <= HOME and (target == OFF or source == rear):
            steps.append(Step(source, OFF, die))
    return steps


def _furthest(position: Position, pips: Sequence[int]) -> dict[Position, tuple[Step, ...]]:
    """Return the positions reached by playing as many of `pips` as possible, in that order."""
    reached: dict[Position, tuple[Step, ...]] = {position: ()}
    for die in pips:
        further: dict[Position, tuple[Step, ...]] = {}
        for before, steps in reached.items():
            # Equal dice can always be played rearmost checker first, which skips other orders.
            ceiling = steps[-1].source if steps and steps[-1].die == die else BAR
            for step in _steps_from(before, die, ceiling):
                further.setdefault(before.after(step), (*steps, step))
        if not further:
            break
        reached = further
    return reached


@lru_cache(maxsize=256)
def legal_plays(position: Position, dice: Dice) -> tuple[Play, ...]:
    """Return one play for each position that the roll can reach, or none if it is blocked."""
    reached = _furthest(position, dice.pips)
    if not dice.is_double:
        low_first = _furthest(position, (dice.low, dice.high))
        high_used, low_used = (len(next(iter(way.values()))) for way in (reached, low_first))
        if low_used > high_used:
            reached = low_first
        elif low_used == 2:
            for result, steps in low_first.items():
                reached.setdefault(result, steps)
    return tuple(Play(steps, result) for result, steps in reached.items() if steps)


def _ends(position: Position, pips: Sequence[int]) -> Iterator[Position]:
    """Yield the positions reached by playing all of `pips` in that order, with repeats."""
    if not pips:
        yield position
        return
    for step in legal_steps(position, pips[0]):
        yield from _ends(position.after(step), pips[1:])


def has_more_plays_than(number: int, position: Position, pips: Sequence[int]) -> bool:
    """Counts only those that use all of `pips`, and stops long before all of them are found."""
    ends = set()
    for end in _ends(position, pips):
        ends.add(end)
        if len(ends) > number:
            return True
    return False


def only_play(position: Position, dice: Dice) -> tuple[Step, ...] | None:
    """Return the steps of a forced turn (none if it is blocked), or None if there is a choice."""
    if has_more_plays_than(1, position, dice.pips):
        return None
    plays = legal_plays(position, dice)
    if len(plays) > 1:
        return None
    return plays[0].steps if plays else ()


def unused_pips(dice: Dice, steps: Sequence[Step]) -> list[int]:
    pips = list(dice.pips)
    for step in steps:
        pips.remove(step.die)
    return pips


def position_after(position: Position, dice: Dice, steps: Sequence[Step]) -> Position:
    """Return the position after part or all of a turn. Each step must be legal in its turn."""
    pips = list(dice.pips)
    for step in steps:
        if step.die not in pips or step not in legal_steps(position, step.die):
            raise Illegal(Message("That is not a legal way to play {roll}.", roll=dice.spoken))
        pips.remove(step.die)
        position = position.after(step)
    return position


def play_out(position: Position, dice: Dice, steps: Sequence[Step]) -> Position:
    """Return the position after a whole turn, which must use as much of the roll as it can."""
    result = position_after(position, dice, steps)
    if len(steps) < len(dice.pips):
        allowed = [play.result for play in legal_plays(position, dice)] or [position]
        if result not in allowed:
            raise Illegal(Message("That leaves part of the {roll} unplayed.", roll=dice.spoken))
    return result


def next_steps(position: Position, dice: Dice, taken: Sequence[Step]) -> list[Step]:
    """Return the steps after `taken` that still lead to a legal play: none if it is complete."""
    now, pips = position_after(position, dice, taken), unused_pips(dice, taken)
    steps = [step for die in dict.fromkeys(pips) for step in legal_steps(now, die)]
    # A second die completes the play, and one step of a double never takes another away.
    if taken or dice.is_double:
        return steps
    return [
        step
        for step in steps
        if legal_steps(after := now.after(step), sum(pips) - step.die)
        or any(play.result == after for play in legal_plays(position, dice))
    ]
