"""The chance of winning a match from a score, between equal players."""

from enum import Enum, auto
from functools import cache

from bot.engine.kazaross import POST_CRAWFORD, TRAILING

FURTHEST_AWAY = 25

# How often a game played to the end is won by 1, 2 and 3 points.
_WINS_BY = {1: 0.73, 2: 0.26, 3: 0.01}


class Table(Enum):
    """How the cube is used in the games still to come."""

    CRAWFORD = auto()  # a score with one side 1-away is the Crawford game
    NO_CRAWFORD = auto()  # the Crawford game is over, or the match has none
    NO_CUBE = auto()


def match_equity(mine: int, theirs: int, table: Table = Table.CRAWFORD) -> float:
    """My chance before the opening roll, when I need `mine` points and they need `theirs`."""
    if mine <= 0 or theirs <= 0:
        return float(mine <= 0)
    if mine == theirs:
        return 0.5
    if mine < theirs:
        return 1 - match_equity(theirs, mine, table)
    if table is Table.NO_CUBE:
        return _without_cube(mine, theirs)
    if table is Table.NO_CRAWFORD and theirs == 1:
        return POST_CRAWFORD[mine]
    return TRAILING[mine, theirs]


@cache
def _without_cube(mine: int, theirs: int) -> float:
    return sum(
        share / 2 * match_equity(*score, Table.NO_CUBE)
        for points, share in _WINS_BY.items()
        for score in ((mine - points, theirs), (mine, theirs - points))
    )
