"""Looks positions up, and keeps rounding from promising a result that cannot happen."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from bot.backgammon.engine.hypergammon import columns
from bot.backgammon.engine.hypergammon.columns import Values
from bot.backgammon.engine.hypergammon.placements import numbers
from bot.backgammon.engine.hypergammon.table import Numbers, PackedValues
from bot.backgammon.rules import HYPERGAMMON, OFF, Position
from bot.runtime.resources import folder

SHIPPED_FILE = folder("assets") / "hypergammon" / "solution.npz"

_GAMMONS_WON = [columns.WIN_GAMMON, columns.WIN_BACKGAMMON]
_GAMMONS_LOST = [columns.LOSE_GAMMON, columns.LOSE_BACKGAMMON]
_WITH_GAMMONS = [columns.MY_CUBE, columns.THEIR_CUBE, columns.CENTRED]


class Solution:
    def __init__(self, read: Callable[[Numbers, Numbers], Values]) -> None:
        self._read = read
        self._numbers = numbers(HYPERGAMMON.checkers)
        self._safe = np.array([side[OFF] > 0 for side in self._numbers])

    def look_up(self, positions: Sequence[Position]) -> Values:
        mine, theirs = np.array([[self._numbers[side] for side in p] for p in positions]).T
        values = self._read(mine, theirs)
        i_am_safe, they_are_safe = self._safe[mine, None], self._safe[theirs, None]

        win = values[:, [columns.WIN]].clip(0, 1)
        values[:, [columns.WIN]] = win
        for gammons, most in (
            (_GAMMONS_WON, np.where(they_are_safe, 0, win)),
            (_GAMMONS_LOST, np.where(i_am_safe, 0, 1 - win)),
        ):
            values[:, gammons] = np.minimum.accumulate(values[:, gammons].clip(0, most), axis=1)

        worst, best = np.where(i_am_safe, -1, -3), np.where(they_are_safe, 1, 3)
        values[:, _WITH_GAMMONS] = values[:, _WITH_GAMMONS].clip(worst, best)
        values[:, columns.JACOBY :] = values[:, columns.JACOBY :].clip(-1, 1)
        return values


@cache
def shipped() -> Solution:
    return Solution(PackedValues.load(SHIPPED_FILE))
