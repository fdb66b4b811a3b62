"""Match equities for a game that no published table covers, worked out with the cube model."""

from functools import cache
from typing import TYPE_CHECKING

from bot.engine.chances import Chances
from bot.engine.cube_model import cubeful_equity

if TYPE_CHECKING:
    from bot.engine.stakes import Stakes

HYPERGAMMON_OPENING = Chances(0.522, 0.309, 0.020, 0.272, 0.017)
"""For whoever starts: the solution's average over the best opening plays."""


@cache
def chance_at_start(stakes: "Stakes") -> float:
    """`stakes` are a new game's, and their worth comes from this table one game further on."""
    assert stakes.away is not None and stakes.opening is not None
    mine, theirs = stakes.away
    if mine <= theirs:
        return 0.5 if mine == theirs else 1 - chance_at_start(stakes.flipped())
    return (_trailing(stakes.opening, stakes) + _trailing(stakes.opening.flipped(), stakes)) / 2


def _trailing(chances: Chances, stakes: "Stakes") -> float:
    waiting = stakes.to_worth(cubeful_equity(chances, stakes))
    if not stakes.may_double:
        return waiting
    # Far enough behind, as after the Crawford game, the trailer does better to double at once.
    doubled = stakes.doubled()
    taken = doubled.to_worth(cubeful_equity(chances, doubled))
    return max(waiting, min(taken, stakes.worth(1)))
