"""Where the checkers stand, always as the player to move sees them."""

from collections.abc import Mapping
from operator import mul
from typing import NamedTuple

OFF = 0
BAR = 25
HOME = 6
"""The highest point of the home board."""

Side = tuple[int, ...]
"""One player's checkers in their own numbering: 26 counts, from OFF through the points to BAR."""


def side(points: Mapping[int, int], checkers: int = 15) -> Side:
    """Checkers that `points` does not place have been borne off."""
    return (checkers - sum(points.values()), *(points.get(p, 0) for p in range(1, BAR + 1)))


def pip_count(checkers: Side) -> int:
    return sum(map(mul, range(BAR + 1), checkers))


def rearmost(checkers: Side) -> int:
    """Return the highest place held, or OFF when every checker has been borne off."""
    for point in range(BAR, OFF, -1):
        if checkers[point]:
            return point
    return OFF


class Step(NamedTuple):
    """One checker moved by one die."""

    source: int
    target: int
    die: int
    hit: bool = False


class Position(NamedTuple):
    """Both players' checkers, each in their own numbering: my point `n` is `theirs[25 - n]`."""

    mine: Side
    theirs: Side

    @classmethod
    def of(
        cls, mine: Mapping[int, int], theirs: Mapping[int, int], checkers: int = 15
    ) -> "Position":
        return cls(side(mine, checkers), side(theirs, checkers))

    def flipped(self) -> "Position":
        return Position(self.theirs, self.mine)

    def opposing(self, point: int) -> int:
        """How many of their checkers stand on my `point` (1 to 24)."""
        return self.theirs[BAR - point]

    @property
    def has_contact(self) -> bool:
        return rearmost(self.mine) + rearmost(self.theirs) > BAR

    @property
    def is_shut_out(self) -> bool:
        """Return whether I am on the bar against six closed points."""
        return self.mine[BAR] > 0 and all(count > 1 for count in self.theirs[1 : HOME + 1])

    def after(self, step: Step) -> "Position":
        """Return the position after `step`, which the caller knows to be legal."""
        mine = list(self.mine)
        mine[step.source] -= 1
        mine[step.target] += 1
        if not step.hit:
            return Position(tuple(mine), self.theirs)
        theirs = list(self.theirs)
        theirs[BAR - step.target] = 0
        theirs[BAR] += 1
        return Position(tuple(mine), tuple(theirs))
