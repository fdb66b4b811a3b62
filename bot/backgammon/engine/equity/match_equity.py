"""The chance of winning a match from a score, between equal players."""

from enum import Enum, auto
from functools import cache

from bot.backgammon.engine.equity.kazaross import POST_CRAWFORD, TRAILING

FURTHEST_AWAY = 25

# How often a game played to the end is won by 1, 2 and 3 points.
_CUBELESS_POINTS = {1: 0.73, 2: 0.26, 3: 0.01}
# Roughly the same with the cube, where many games are dropped and most of the rest doubled.
_CUBEFUL_POINTS = {1: 0.4, 2: 0.45, 4: 0.15}


class CubeUse(Enum):
    """How the cube is used in the games still to come."""

    CRAWFORD = auto()  # a score with one side 1-away is the Crawford game
    NO_CRAWFORD = auto()  # the Crawford game is over, or the match has none
    NO_CUBE = auto()


def match_equity(mine: int, theirs: int, cube_use: CubeUse = CubeUse.CRAWFORD) -> float:
    """My chance before the opening roll, when I need `mine` points and they need `theirs`."""
    if mine <= 0 or theirs <= 0:
        return float(mine <= 0)
    if mine == theirs:
        return 0.5
    if mine < theirs:
        return 1 - match_equity(theirs, mine, cube_use)
    if cube_use is CubeUse.NO_CUBE:
        return _without_cube(mine, theirs)
    if cube_use is CubeUse.NO_CRAWFORD:
        return POST_CRAWFORD[mine] if theirs == 1 else _without_crawford(mine, theirs)
    return TRAILING[mine, theirs]


def _a_game_later(mine: int, theirs: int, cube_use: CubeUse, shares: dict[int, float]) -> float:
    return sum(
        share / 2 * match_equity(*score, cube_use)
        for points, share in shares.items()
        for score in ((mine - points, theirs), (mine, theirs - points))
    )


@cache
def _without_cube(mine: int, theirs: int) -> float:
    return _a_game_later(mine, theirs, CubeUse.NO_CUBE, _CUBELESS_POINTS)


@cache
def _without_crawford(mine: int, theirs: int) -> float:
    """Estimate the match equity without the Crawford rule.

    It is the published figure, moved by what the rule is worth one game later.
    """
    without = _a_game_later(mine, theirs, CubeUse.NO_CRAWFORD, _CUBEFUL_POINTS)
    with_rule = _a_game_later(mine, theirs, CubeUse.CRAWFORD, _CUBEFUL_POINTS)
    return TRAILING[mine, theirs] + without - with_rule
