"""The cube positions solved side by side, and how each leads to the others."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.backgammon.engine.equity.stakes import Owner, Stakes
from bot.backgammon.engine.hypergammon.columns import MY_CUBE, WIN_ONLY, column_for
from bot.backgammon.engine.hypergammon.equity import before_double
from bot.backgammon.rules import Win

NEVER = -9.0
"""The equity of a double that is not allowed."""


class Cubes(NamedTuple):
    """One entry for each of the six equity columns."""

    won: NDArray[np.float32]
    """By `Win`: the equity of winning that way."""
    facing: NDArray[np.int32]
    """The column for the same stakes from the other side."""
    taken: NDArray[np.int32]
    """The column for the stakes after a double, whose equity times `scale` plus `shift` is mine."""
    scale: NDArray[np.float32]
    shift: NDArray[np.float32]
    beaver: NDArray[np.float32]
    """What the taker may multiply that by."""


def _cubes(columns: list[Stakes], column_of: Callable[[Stakes], int | None]) -> Cubes:
    doubles = [
        before_double(np.array([0, 1]), stakes) if stakes.may_double else (NEVER, NEVER)
        for stakes in columns
    ]
    return Cubes(
        won=np.array([[0, *(s.to_equity(s.worth(w)) for w in Win)] for s in columns], np.float32),
        facing=np.array([column_of(s.flipped()) for s in columns], np.int32),
        taken=np.array([column_of(s.doubled() if s.may_double else s) for s in columns], np.int32),
        scale=np.array([won - even for even, won in doubles], np.float32),
        shift=np.array([even for even, _ in doubles], np.float32),
        beaver=np.array([2 if s.may_be_beavered else 1 for s in columns], np.float32),
    )


SHIPPED_STAKES = [
    Stakes(2, Owner.ME),
    Stakes(2, Owner.THEM),
    Stakes(),
    Stakes(jacoby=True),
    Stakes(jacoby=True, beavers=True),
    Stakes(away=(1, 1)),
]
SHIPPED = _cubes(SHIPPED_STAKES, column_for)

# At an even score both players share one set of columns, and five-away needs exactly six. It is
# solved, with Backgammon's match equities, only to measure the cube model against.
FIVE_AWAY_STAKES = [
    Stakes(away=(5, 5)),
    *(Stakes(cube, owner, away=(5, 5)) for cube in (2, 4) for owner in (Owner.ME, Owner.THEM)),
    Stakes(8, Owner.THEM, away=(5, 5)),
]


def five_away_column(stakes: Stakes) -> int:
    return WIN_ONLY if stakes.cube == 8 else MY_CUBE + FIVE_AWAY_STAKES.index(stakes)


FIVE_AWAY = _cubes(FIVE_AWAY_STAKES, five_away_column)
