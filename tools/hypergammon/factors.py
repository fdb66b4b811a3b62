"""Approximates a matrix with holes in it by the product of two thin ones."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

FIRST_RANK = 4
GROWTH = 1.3
POLISHES = 6
OVERSHOOT = 1.6


def factorise(matrix: Floats, known: NDArray[np.bool_], weakest: float) -> tuple[Floats, ...]:
    """Left vectors, strengths above `weakest`, and right vectors: an SVD of the known entries.

    The holes are filled from the fit so far. The rank grows slowly, so that the strong smooth
    vectors fill them before weak ones can learn their shape.
    """
    size = len(matrix)
    right = np.random.default_rng(0).standard_normal((size, size), np.float32)
    filled = matrix * known
    pull = known * np.float32(OVERSHOOT)
    rank, polishes = FIRST_RANK, 0
    while polishes < POLISHES:
        left = np.linalg.qr(filled @ right[:, :rank])[0]
        weighted = filled.T @ left
        squares, turn = np.linalg.eigh(weighted.T.astype(np.float64) @ weighted)
        strengths = np.sqrt(squares[::-1].clip(1e-12)).astype(np.float32)
        turn = turn[:, ::-1].astype(np.float32)
        left, weighted = left @ turn, weighted @ turn
        right[:, :rank] = weighted / strengths
        fit = left @ weighted.T
        if polishes == 0 and strengths[-1] > weakest and rank < size // 2:
            rank = min(int(rank * GROWTH) + 2, size // 2)
            filled = np.where(known, matrix, fit)
        else:
            polishes += 1
            rank = max(1, int((strengths > weakest).sum())) if polishes == 2 else rank
            # Overshooting speeds the fit up, but the last pass has to see the true entries.
            filled = fit + (pull if polishes < POLISHES - 1 else known) * (matrix - fit)
    return left, strengths, right[:, :rank]
