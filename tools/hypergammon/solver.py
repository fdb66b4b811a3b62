"""Solves the game for a number of checkers by sweeping until the values stand still."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np

from bot.backgammon.engine.hypergammon.columns import COLUMNS, LOSE_BACKGAMMON, LOSE_GAMMON, WIN
from bot.backgammon.engine.hypergammon.placements import ALL_OFF
from bot.backgammon.rules import Win
from tools.hypergammon.board import board_for
from tools.hypergammon.cubes import SHIPPED, Cubes
from tools.hypergammon.sweep import ROWS, WIDTH, Floats, sweep

SETTLED = 5e-6
THREADS = 2


def solve(
    checkers: int,
    cubes: Cubes = SHIPPED,
    report: Callable[[str], None] = lambda line: None,
    like_makehyper: bool = False,
) -> Floats:
    """Values by the roller's placement, the opponent's, and column.

    After a blocked roll `makehyper` negates each of the opponent's equities as it stands, so the
    cube changes hands and they miss their turn to double. `like_makehyper` does the same, only so
    that the two can be compared.
    """
    board = board_for(checkers)
    size = len(board.loss)
    values = np.zeros((size, size, COLUMNS), np.float32)
    values[board.legal, WIN] = 0.5
    values[:, ALL_OFF, LOSE_GAMMON] = board.loss >= Win.GAMMON
    values[:, ALL_OFF, LOSE_BACKGAMMON] = board.loss == Win.BACKGAMMON

    # A hit needs the part-played results against the placement it leaves. So placements with more
    # on the bar go first and keep a shelf each, and those with none share their thread's shelf.
    by_pips = np.argsort(board.pips, kind="stable").astype(np.int32)
    by_pips = by_pips[by_pips != ALL_OFF]
    groups = [by_pips[board.on_bar[by_pips] == on_bar] for on_bar in range(checkers, -1, -1)]
    kept = board.on_bar > 0
    own_shelf = np.cumsum(kept, dtype=np.int32) + (THREADS - 1)
    shelves = [np.where(kept, own_shelf, thread) for thread in range(THREADS)]
    positions = (kept.sum() + THREADS) * size
    best = np.zeros((positions * ROWS, WIDTH), np.float32)
    stuck = np.zeros((positions, 6), np.bool_)
    shared = board, cubes, values, best, stuck, like_makehyper

    # The threads write different columns. Either may read the other's value a sweep old, which
    # changes the path to the solution but not where it ends.
    with ThreadPoolExecutor(THREADS) as pool:
        for number in count(1):
            change = 0.0
            for group in groups:
                shares = [
                    pool.submit(sweep, group[n::THREADS].copy(), shelf, *shared)
                    for n, shelf in enumerate(shelves)
                ]
                change = max(change, *(share.result() for share in shares))
            report(f"sweep {number}: largest change {change:.1e}, stopping below {SETTLED:.0e}")
            if change < SETTLED:
                break
    return values
