"""The solution as it ships: 88 million values in a few megabytes, any of them read at once.

A position with contact is the product of two short vectors, one for each side's placement, plus a
correction in the rare case that this strays by more than ROUNDING. Races are stored outright.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.backgammon.engine.hypergammon.columns import COLUMNS, Values
from bot.backgammon.engine.hypergammon.placements import placements
from bot.backgammon.rules import BAR, rearmost

Numbers = NDArray[np.intp]
Arrays = Mapping[str, NDArray[np.generic]]

ROUNDING = 0.02
"""No value is further than this from the full-precision solution."""
STEPS = 1296
"""Races and corrections count in these parts of 1, in which the last two rolls are exact."""


def races_against(checkers: int) -> Numbers:
    """Count, for each placement, the opponent's that it has passed. Those sort first."""
    rears = np.array([rearmost(side) for side in placements(checkers)])
    return np.asarray(np.searchsorted(rears, np.maximum(BAR - rears, 1)))


def split_bytes(numbers: NDArray[np.integer], width: int) -> NDArray[np.uint8]:
    """Low bytes first and signs in the lowest bit: small numbers then leave long runs of zeros."""
    folded = np.where(numbers < 0, ~numbers * 2 + 1, numbers * 2)
    if folded.max(initial=0) >> 8 * width:
        raise OverflowError(f"The numbers do not fit in {width} bytes.")
    return np.array([folded >> 8 * byte & 255 for byte in range(width)], np.uint8)


def join_bytes(planes: NDArray[np.generic]) -> NDArray[np.signedinteger]:
    width = len(planes)
    folded = np.stack(list(planes), axis=-1).view(f"<u{width}")[..., 0]
    return np.asarray((folded >> 1 ^ -(folded & 1)).view(f"<i{width}"))


class PackedValues:
    def __init__(self, arrays: Arrays) -> None:
        self.checkers = int(arrays["checkers"])
        self._mine = np.ascontiguousarray(join_bytes(arrays["mine"]).T)
        self._theirs = np.ascontiguousarray(join_bytes(arrays["theirs"]).T)
        self._mix = np.asarray(arrays["mix"], np.float32)
        self._corrected = np.cumsum(join_bytes(arrays["gaps"]))
        self._corrections = join_bytes(arrays["corrections"])
        self._races = np.cumsum(join_bytes(arrays["races"]), axis=1, dtype=np.int16)
        self._races_against = races_against(self.checkers)
        self._first_race = np.cumsum(self._races_against) - self._races_against

    @classmethod
    def load(cls, path: Path) -> "PackedValues":
        with np.load(path) as arrays:
            return cls(arrays)

    def __call__(self, mine: Numbers, theirs: Numbers) -> Values:
        products = np.multiply(self._mine[mine], self._theirs[theirs], dtype=np.float32)
        values = (products @ self._mix).astype(np.float64)

        keys = (mine * len(self._mine) + theirs)[:, None] * COLUMNS + np.arange(COLUMNS)
        found = np.searchsorted(self._corrected, keys).clip(max=len(self._corrected) - 1)
        values += (self._corrected[found] == keys) * self._corrections[found] / STEPS

        race = theirs < self._races_against[mine]
        values[race] = self._races[:, self._first_race[mine[race]] + theirs[race]].T / STEPS
        return values
