"""Estimates a cubeful equity from chances, by Janowski's method carried over to match scores.

The equity lies between two ideals: a dead cube, which nobody turns again, and a live one, always
turned exactly at the opponent's take point. How far between is read from the position's own
solved values, so a last-roll position counts as dead and a long quiet game as nearly live.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.engine.hypergammon.columns import (
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    MY_CUBE,
    THEIR_CUBE,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
    Values,
)
from bot.engine.stakes import Owner, Stakes

TINY = 1e-9


class _Point(NamedTuple):
    win: Values | float
    worth: Values | float


def _averages(values: Values, stakes: Stakes) -> tuple[Values, Values]:
    """What a loss and a win are worth, given how many of each are gammons and backgammons."""

    def average(sign: int, chance: Values, gammon: int, backgammon: int) -> Values:
        single, double, triple = (stakes.worth(sign * points) for points in (1, 2, 3))
        extra = (double - single) * values[:, gammon] + (triple - double) * values[:, backgammon]
        return single + extra / np.maximum(chance, TINY)

    return (
        average(-1, 1 - values[:, WIN], LOSE_GAMMON, LOSE_BACKGAMMON),
        average(1, values[:, WIN], WIN_GAMMON, WIN_BACKGAMMON),
    )


def _cash_points(values: Values, stakes: Stakes) -> tuple[_Point, _Point]:
    """Where they cash and where I do. A player with no access to the cube must win outright."""

    def take_point(doubled: Stakes, dropped: float) -> _Point:
        low, high = _cash_points(values, doubled)
        share = (dropped - low.worth) / (high.worth - low.worth)
        return _Point(low.win + share * (high.win - low.win), dropped)

    lost, won = _averages(values, stakes)
    low, high = _Point(0.0, lost), _Point(1.0, won)
    if stakes.flipped().may_double:
        low = take_point(stakes.flipped().doubled().flipped(), stakes.worth(-1))
    if stakes.may_double:
        high = take_point(stakes.doubled(), stakes.worth(1))
    return low, high


def _scaled(worth: Values, stakes: Stakes) -> Values:
    won, lost = stakes.worth(1), stakes.worth(-1)
    return (2 * worth - won - lost) / (won - lost)


def dead(values: Values, stakes: Stakes) -> Values:
    lost, won = _averages(values, stakes)
    return _scaled(lost + values[:, WIN] * (won - lost), stakes)


def live(values: Values, stakes: Stakes) -> Values:
    """Three straight lines: up to their cash point, on to mine, and on to a certain win."""
    lost, won = _averages(values, stakes)
    corners = [_Point(0.0, lost), *_cash_points(values, stakes), _Point(1.0, won)]
    worth = lost
    for start, end in pairwise(corners):
        along = (values[:, WIN] - start.win) / np.maximum(end.win - start.win, TINY)
        worth = worth + np.clip(along, 0, 1) * (end.worth - start.worth)
    return _scaled(worth, stakes)


USUAL_EFFICIENCY = 0.6
DOUBT = 0.02


def efficiency(values: Values) -> Values:
    """What owning the cube is really worth outside a match, as a share of the live ideal."""
    ideal = live(values, Stakes(owner=Owner.ME)) - live(values, Stakes(owner=Owner.THEM))
    real = values[:, MY_CUBE] - values[:, THEIR_CUBE]
    # Where both are nearly nothing their ratio is mostly rounding, so it leans to the usual figure.
    return np.clip((real + DOUBT * USUAL_EFFICIENCY) / (ideal + DOUBT), 0, 1)


def estimate(values: Values, stakes: Stakes) -> Values:
    without = dead(values, stakes)
    if not stakes.cube_is_live:
        return without
    return without + efficiency(values) * (live(values, stakes) - without)
