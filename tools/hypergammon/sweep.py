"""One pass of value iteration, compiled by Numba.

The opponent's placement is held still while mine runs upwards, and a roll is played one die at a
time. A step always leads to a placement already visited, so the best use of the remaining dice is
looked up, never searched for. Those part-played results are the rows of `best`.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from bot.backgammon.engine.hypergammon.columns import (
    COLUMNS,
    LOSE_BACKGAMMON,
    LOSE_GAMMON,
    MY_CUBE,
    WIN,
    WIN_BACKGAMMON,
    WIN_GAMMON,
)
from bot.backgammon.engine.hypergammon.placements import ALL_OFF
from tools.hypergammon.board import NONE, Board
from tools.hypergammon.cubes import Cubes

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]

# A row of `best`: the six equities, the cubeless one, and the position that gives the cubeless
# one, whose chances are the ones to use. A float32 holds that position's number exactly.
CUBELESS, ORIGIN = 6, 7
WIDTH = 8
Row = tuple[float, float, float, float, float, float, float, float]

# The rows of a position: the turn is over, then one, two or three steps of each die are left.
ROWS = 1 + 3 * 6
WORST = np.float32(-9)
ONE = np.float32(1)


@njit(forceinline=True, fastmath=True)
def _read(best: Floats, row: int) -> Row:
    r = best[np.uint64(row)]  # unsigned, so that Numba does not test for an index from the end
    return r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7]


@njit(forceinline=True, fastmath=True)
def _write(best: Floats, row: int, found: Row) -> None:
    r = best[np.uint64(row)]
    r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7] = found


@njit(forceinline=True, fastmath=True)
def _better(a: Row, b: Row) -> Row:
    """Each cube position picks its own play."""
    origin = a[ORIGIN] if a[CUBELESS] >= b[CUBELESS] else b[ORIGIN]
    return (
        max(a[0], b[0]),
        max(a[1], b[1]),
        max(a[2], b[2]),
        max(a[3], b[3]),
        max(a[4], b[4]),
        max(a[5], b[5]),
        max(a[CUBELESS], b[CUBELESS]),
        origin,
    )


@njit(forceinline=True, fastmath=True)
def _facing(v: Floats, cubes: Cubes, entry: int) -> float:
    """My equity when `v` are the opponent's values and they are free to double."""
    column = cubes.facing[entry]
    theirs = column - MY_CUBE
    take = v[cubes.taken[theirs]] * cubes.scale[theirs] + cubes.shift[theirs]
    return -max(v[column], min(ONE, take, take * cubes.beaver[theirs]))


@njit(forceinline=True, fastmath=True)
def _turn_over(v: Floats, cubes: Cubes, origin: float) -> Row:
    gammons = v[WIN_GAMMON] + v[WIN_BACKGAMMON] - v[LOSE_GAMMON] - v[LOSE_BACKGAMMON]
    return (
        _facing(v, cubes, 0),
        _facing(v, cubes, 1),
        _facing(v, cubes, 2),
        _facing(v, cubes, 3),
        _facing(v, cubes, 4),
        _facing(v, cubes, 5),
        ONE - v[WIN] - v[WIN] - gammons,
        origin,
    )


@njit(forceinline=True, fastmath=True)
def _game_over(win: int, cubes: Cubes, origin: float) -> Row:
    won = cubes.won[:, win]
    return won[0], won[1], won[2], won[3], won[4], won[5], np.float32(win), origin


@njit(forceinline=True, fastmath=True)
def _add(total: NDArray[np.float64], found: Row, ways: int, by_origin: Floats) -> None:
    after = np.uint64(found[ORIGIN])
    total[WIN] += ways * (1 - by_origin[after, WIN])
    total[WIN_GAMMON] += ways * by_origin[after, LOSE_GAMMON]
    total[WIN_BACKGAMMON] += ways * by_origin[after, LOSE_BACKGAMMON]
    total[LOSE_GAMMON] += ways * by_origin[after, WIN_GAMMON]
    total[LOSE_BACKGAMMON] += ways * by_origin[after, WIN_BACKGAMMON]
    for entry in range(CUBELESS):
        total[MY_CUBE + entry] += ways * found[entry]


@njit(fastmath=True, nogil=True, error_model="numpy")
def sweep(
    order: Ints,
    shelf: Ints,
    board: Board,
    cubes: Cubes,
    values: Floats,
    best: Floats,
    stuck: NDArray[np.bool_],
    like_makehyper: bool,
) -> float:
    """Updates `values` in place and returns the largest change in an equity.

    Chances are left out of that, since they can jump for ever between two plays that tie.
    `shelf` says where in `best` and `stuck` each of their placements keeps its part-played results.
    """
    size, _, checkers = board.targets.shape
    targets, moved, landed_on = board.targets, board.moved, board.landed_on
    by_origin = values.reshape(-1, COLUMNS)
    nothing = (WORST, WORST, WORST, WORST, WORST, WORST, WORST, WORST)
    steps = np.empty((6, checkers), np.int64)
    step_count = np.empty(6, np.int64)
    total = np.empty(COLUMNS)
    change = 0.0
    for theirs in order:
        for mine in range(size):
            if not board.apart[theirs, mine]:
                continue
            here = shelf[theirs] * size + mine
            origin = np.float32(theirs * size + mine)
            if mine == ALL_OFF:
                unmoved = _game_over(board.loss[theirs], cubes, origin)
            else:
                unmoved = _turn_over(values[theirs, mine], cubes, origin)
            _write(best, here * ROWS, unmoved)
            total[:] = 0
            blocked = 0

            for die in range(6):
                count = 0
                for choice in range(checkers):
                    target = targets[mine, die, choice]
                    hit = NONE if target == NONE else landed_on[theirs, target]
                    if hit != NONE:
                        steps[die, count] = shelf[hit] * size + moved[mine, die, choice]
                        count += 1
                step_count[die] = count
                stuck[here, die] = count == 0
                # Doubles. With `left` steps to follow this one, 0 reads the turn-over row.
                for left in range(4):
                    found = nothing if count else unmoved
                    row = 3 * die + left if left else 0
                    for choice in range(count):
                        found = _better(found, _read(best, steps[die, choice] * ROWS + row))
                    if left < 3:
                        _write(best, here * ROWS + 3 * die + left + 1, found)
                    elif count:
                        _add(total, found, 1, by_origin)
                    else:
                        blocked += 1
            if mine == ALL_OFF:
                continue

            for high in range(1, 6):
                for low in range(high):
                    if step_count[high] + step_count[low] == 0:
                        blocked += 2
                        continue
                    found = nothing
                    for first, second in ((high, low), (low, high)):
                        for choice in range(step_count[first]):
                            midway = steps[first, choice]
                            if not stuck[np.uint64(midway), second]:
                                found = _better(found, _read(best, midway * ROWS + 3 * second + 1))
                    if found[CUBELESS] == WORST:
                        # Only one die can be played, the larger if there is a choice.
                        only = high if step_count[high] else low
                        found = _read(best, here * ROWS + 3 * only + 1)
                    _add(total, found, 2, by_origin)

            if like_makehyper:
                v = values[theirs, mine, MY_CUBE:]
                unmoved = -v[0], -v[1], -v[2], -v[3], -v[4], -v[5], unmoved[CUBELESS], origin
            _add(total, unmoved, blocked, by_origin)

            for column in range(COLUMNS):
                value = total[column] / 36
                if column >= MY_CUBE:
                    change = max(change, abs(value - values[mine, theirs, column]))
                values[mine, theirs, column] = value
    return change
