"""Estimates what the cube adds to a game's chances, for any stakes (Janowski's method).

With a perfectly live cube a player cashes exactly at the opponent's take point, so worth runs in
straight lines between the two cash points. A real game lies between that and a dead cube.
"""

from itertools import pairwise
from typing import TYPE_CHECKING

from bot.engine.chances import Chances

if TYPE_CHECKING:
    from bot.engine.stakes import Stakes

_EFFICIENCY = 0.68
"""How far from a dead cube towards a perfectly live one."""


def cubeful_equity(chances: Chances, stakes: "Stakes") -> float:
    worth = stakes.cubeless_worth(chances)
    if stakes.cube_is_live and 0 < chances.win < 1:
        worth += _EFFICIENCY * (_live_worth(chances, stakes) - worth)
    return stakes.to_equity(worth)


def _live_worth(chances: Chances, stakes: "Stakes") -> float:
    corners = _corners(chances, stakes)
    for (left, low), (right, high) in pairwise(corners):
        if left < chances.win <= right:
            return low + (high - low) * (chances.win - left) / (right - left)
    return corners[-1][1]


def _corners(chances: Chances, stakes: "Stakes") -> list[tuple[float, float]]:
    """(Chance of winning, worth) where the lines meet, with the share of gammons held fixed."""
    outcomes = chances.outcomes()
    won = sum(outcomes[n] * stakes.worth(n) for n in (1, 2, 3)) / chances.win
    lost = sum(outcomes[-n] * stakes.worth(-n) for n in (1, 2, 3)) / chances.lose
    corners = [(0.0, lost)]
    if stakes.flipped().may_double:
        corners.append((1 - _cash_point(chances.flipped(), stakes.flipped()), stakes.worth(-1)))
    if stakes.may_double:
        corners.append((_cash_point(chances, stakes), stakes.worth(1)))
    return [*corners, (1.0, won)]


def _cash_point(chances: Chances, stakes: "Stakes") -> float:
    """The chance of winning at which my double is worth the same taken or dropped."""
    (left, low), (right, high) = _corners(chances, stakes.doubled())[-2:]
    return left + (right - left) * (stakes.worth(1) - low) / (high - low)
