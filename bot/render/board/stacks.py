"""Decides what stands on each point: checkers, counts and the marks of a play."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.backgammon.rules import Color, Step
from bot.render.board.checkers import Checker, Ghost, Mark


class Trace(NamedTuple):
    """What a play did, by place in the mover's numbering."""

    left: Counter[int]
    landed: Counter[int]
    hits: frozenset[int]

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "Trace":
        """A checker that moves twice counts as one that left and one that landed."""
        sources = Counter(step.source for step in steps)
        targets = Counter(step.target for step in steps)
        hits = frozenset(step.target for step in steps if step.hit)
        return cls(sources - targets, targets - sources, hits)


@lru_cache(maxsize=1024)
def stack(
    color: Color, count: int, rows: int, marks: tuple[Mark, ...] = (), left: int = 0
) -> Sequence[Checker | Ghost]:
    """Return a stack from the base up, in at most `rows` places. `marks` go from the top down."""
    shown = min(count, rows - bool(left))
    pile: list[Checker | Ghost] = [
        Checker(
            color,
            marks[depth] if depth < len(marks) else Mark.NONE,
            count if depth == 0 and count > shown else 0,
        )
        for depth in reversed(range(shown))
    ]
    ghosts = min(left, rows - shown)
    if ghosts:
        pile += [Ghost()] * (ghosts - 1) + [Ghost(left - ghosts + 1)]
    return tuple(pile)


def moved_stack(
    color: Color, count: int, rows: int, place: int, trace: Trace
) -> Sequence[Checker | Ghost]:
    """Return a stack of the player whose play is marked."""
    marks = (Mark.LANDED,) * trace.landed.get(place, 0)
    if place in trace.hits:
        if not count:
            return (Ghost(hit=True),)
        marks = (*marks[:-1], Mark.HITTER)
    return stack(color, count, rows, marks, trace.left.get(place, 0))
