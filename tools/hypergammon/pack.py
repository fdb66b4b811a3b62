"""Squeezes the full-precision solution into the arrays that `Table` reads."""

from collections.abc import Callable

import numpy as np

from bot.backgammon.engine.hypergammon.columns import COLUMNS, THEIR_CUBE, WIN
from bot.backgammon.engine.hypergammon.table import (
    ROUNDING,
    STEPS,
    Arrays,
    races_against,
    split_bytes,
)
from tools.hypergammon.board import board_for
from tools.hypergammon.factors import Floats, factorise

# These two set the size of the file: which vectors are kept, and how finely.
WEAKEST = 0.6
GRAIN = 0.008


def pack(
    values: Floats, checkers: int, report: Callable[[str], None] = lambda line: None
) -> Arrays:
    size = len(values)
    race = np.arange(size) < races_against(checkers)[:, None]
    contact = board_for(checkers).legal & ~race

    # The columns move together, so each is rewritten as a blend of independent ones, most of them
    # faint. The two weighted more count twice in an equity.
    weights = np.ones(COLUMNS)
    weights[[WIN, THEIR_CUBE]] = 2, 1.5
    sample = values[::7][contact[::7]] * weights
    blends = np.linalg.eigh(sample.T @ sample)[1].T[::-1]

    mine, theirs, mix = [], [], []
    for number, blend in enumerate(blends, start=1):
        matrix = values @ (blend * weights).astype(np.float32)
        left, strengths, right = factorise(matrix, contact, WEAKEST)
        # Rounding costs a vector in proportion to its strength, so strong ones get more digits.
        scale = np.minimum(strengths / GRAIN, 32000 / np.maximum(abs(left), abs(right)).max(0))
        mine.append(np.rint(left * scale).astype(np.int32))
        theirs.append(np.rint(right * scale).astype(np.int32))
        mix.append(np.outer(strengths / scale**2, blend / weights).astype(np.float32))
        report(f"packing {number} of {COLUMNS}: {len(strengths)} vectors")

    keys, corrections = [], []
    for column in range(COLUMNS):
        error = values[..., column].copy()
        for left, right, shares in zip(mine, theirs, mix, strict=True):
            error -= (left.astype(np.float32) * shares[:, column]) @ right.astype(np.float32).T
        # A hair inside the bound, since the reader adds the same terms in another order.
        strays = np.flatnonzero(contact & (abs(error) > ROUNDING - 1e-4))
        keys.append(strays * COLUMNS + column)
        corrections.append(np.rint(error.ravel()[strays] * STEPS).astype(np.int32))
    order = np.argsort(np.concatenate(keys))
    report(f"packing: {len(order):,} corrections")

    races = np.rint(values[race].T * STEPS).astype(np.int32)
    return {
        "checkers": np.array(checkers),
        "mine": split_bytes(np.hstack(mine).T, 2),
        "theirs": split_bytes(np.hstack(theirs).T, 2),
        "mix": np.vstack(mix),
        "gaps": split_bytes(np.diff(np.concatenate(keys)[order], prepend=0), 4),
        "corrections": split_bytes(np.concatenate(corrections)[order], 2),
        "races": split_bytes(np.diff(races, prepend=0), 2),
    }
