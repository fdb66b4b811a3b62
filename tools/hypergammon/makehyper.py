"""Runs GNU Backgammon's `makehyper` and reads its table, to check the solver against."""

import os
import shutil
import subprocess
from math import comb
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.backgammon.engine.hypergammon.columns import CENTRED, CHANCES, JACOBY, MY_CUBE, THEIR_CUBE
from bot.backgammon.engine.hypergammon.placements import placements
from bot.backgammon.rules import BAR, OFF, Side
from tools.hypergammon.board import board_for

PROGRAM = shutil.which("makehyper", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))

_HEADER, _RECORD = 40, 28
_EQUITIES = [MY_CUBE, CENTRED, JACOBY, THEIR_CUBE]


class Gaps(NamedTuple):
    """The largest differences over all legal positions."""

    chances: float
    cubeless: float
    cubeful: float


def make(checkers: int, path: Path) -> None:
    if PROGRAM is None:
        raise FileNotFoundError("makehyper comes with GNU Backgammon, which is not installed.")
    options = [f"--chequers={checkers}", "--threshold=1e-6", "--no-checkpoint", f"--outfile={path}"]
    subprocess.run([PROGRAM, *options], check=True, capture_output=True)


def _their_number(side: Side) -> int:
    """Its numbering ranks a row of checkers and 25 dividers by where the dividers stand."""
    number, place = 0, -1
    for divider, point in enumerate(range(BAR, OFF, -1), start=1):
        place += side[point] + 1
        number += comb(place, divider)
    return number


def read(checkers: int, path: Path) -> NDArray[np.float64]:
    """Five chances and four equities a position, in this project's order of placements."""
    order = [_their_number(side) for side in placements(checkers)]
    records = np.fromfile(path, np.uint8, offset=_HEADER).reshape(len(order), len(order), _RECORD)
    digits = records[np.ix_(order, order)][..., :27].reshape(len(order), len(order), 9, 3)
    table = digits @ [1, 1 << 8, 1 << 16] / 0xFFFFFF
    table[..., 5:] = table[..., 5:] * 6 - 3
    return table


def compare(ours: NDArray[np.float32], theirs: NDArray[np.float64], checkers: int) -> Gaps:
    legal = board_for(checkers).legal
    chances = ours[legal][:, CHANCES] - theirs[legal][:, :5]
    cubeful = ours[legal][:, _EQUITIES] - theirs[legal][:, 5:]
    cubeless = chances @ [2, 1, 1, -1, -1]
    return Gaps(*(float(abs(gap).max()) for gap in (chances, cubeless, cubeful)))
