"""The rules as arrays indexed by placement, which compiled code can read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.backgammon.engine.hypergammon.placements import ALL_OFF, numbers, placements
from bot.backgammon.rules import BAR, OFF, Position, Step, legal_steps, pip_count, win_against

NONE = -1


class Board(NamedTuple):
    targets: NDArray[np.int32]
    """By my placement and die: the points my steps land on, padded with NONE."""
    moved: NDArray[np.int32]
    """My placement after each of those steps."""
    landed_on: NDArray[np.int32]
    """By their placement and my point: their placement once I land there, or NONE if closed."""
    legal: NDArray[np.bool_]
    """By both placements: the game is still on, and no point is held by both players."""
    apart: NDArray[np.bool_]
    """The same, with finished games included."""
    loss: NDArray[np.int32]
    """What a placement loses if the game ends now."""
    on_bar: NDArray[np.int32]
    pips: NDArray[np.int32]


def board_for(checkers: int) -> Board:
    sides, number = placements(checkers), numbers(checkers)
    nobody = sides[ALL_OFF]
    targets = np.full((len(sides), 6, checkers), NONE, np.int32)
    moved = targets.copy()
    landed_on = np.full((len(sides), BAR), NONE, np.int32)
    for index, side in enumerate(sides):
        alone = Position(side, nobody)
        for die in range(6):
            for choice, step in enumerate(legal_steps(alone, die + 1)):
                targets[index, die, choice] = step.target
                moved[index, die, choice] = number[alone.after(step).mine]
        facing = alone.flipped()
        for point in range(OFF, BAR):
            if point == OFF or facing.opposing(point) == 0:
                landed_on[index, point] = index
            elif facing.opposing(point) == 1:
                landed_on[index, point] = number[facing.after(Step(BAR, point, 0, True)).theirs]

    counts = np.array(sides, np.int32)
    points = counts[:, OFF + 1 : BAR].astype(np.float32)
    apart = points @ points[:, ::-1].T == 0
    legal = apart.copy()
    legal[ALL_OFF] = legal[:, ALL_OFF] = False
    loss = np.array([win_against(side) for side in sides], np.int32)
    pips = np.array([pip_count(side) for side in sides], np.int32)
    return Board(targets, moved, landed_on, legal, apart, loss, counts[:, BAR].copy(), pips)
