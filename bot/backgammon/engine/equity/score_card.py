"""The figures that students learn for a match score."""

from dataclasses import replace
from typing import NamedTuple

from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.cube_model import take_point
from bot.backgammon.engine.equity.match_equity import CubeUse, match_equity
from bot.backgammon.engine.equity.stakes import Owner, Stakes

_CUBES = (1, 2, 4)
_NO_GAMMONS = Chances(0.5, 0, 0, 0, 0)


class ScoreCard(NamedTuple):
    """One player's figures. Those by cube value leave out the cubes that cannot come about."""

    match_equity: float
    dead_take_points: dict[int, float]
    """The wins needed to take that cube, with no gammons and no redouble."""
    live_take_points: dict[int, float]
    """The same for a player who redoubles at the perfect moment."""
    gammon_values: dict[int, float]
    """The wins that a gammon is worth on that cube: 0.5 outside a match."""


def score_card(mine: int, theirs: int, post_crawford: bool = False) -> ScoreCard:
    """Return the figures for the player who needs `mine` points."""
    at_match_point = 1 in (mine, theirs)
    start = Stakes(
        away=(mine, theirs),
        crawford=at_match_point and not post_crawford,
        cube_use=CubeUse.NO_CRAWFORD if at_match_point else CubeUse.CRAWFORD,
    )
    by_cube = {cube: replace(start, cube=cube, owner=Owner.THEM) for cube in _CUBES}
    offered = {
        2 * cube: stakes.payoffs
        for cube, stakes in by_cube.items()
        if 2 * cube in _CUBES and stakes.flipped().may_double
        if cube == 1 or mine > 1  # the redouble needs a first double from me
    }
    highest = 1 if start.crawford else 2 * max(mine, theirs) - 1
    if at_match_point:
        highest = min(highest, 2)
    return ScoreCard(
        match_equity(mine, theirs, CubeUse.NO_CRAWFORD if post_crawford else CubeUse.CRAWFORD),
        {cube: take_point(_NO_GAMMONS, payoffs, 0) for cube, payoffs in offered.items()},
        {cube: take_point(_NO_GAMMONS, payoffs, 1) for cube, payoffs in offered.items()},
        {
            cube: (stakes.to_equity(stakes.worth(2)) - 1) / 2
            for cube, stakes in by_cube.items()
            if cube <= highest
        },
    )
