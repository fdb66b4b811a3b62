"""The values the solution holds for a position, seen by the player about to roll.

Five are chances, under the play that is best without a cube; wins include gammons and gammons
include backgammons. The rest are equities, given that the player does not double this turn. Those
vary more smoothly than the equities after the cube decision, which follow from them.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from bot.backgammon.engine.equity.stakes import Owner, Stakes

Values = NDArray[np.float64]
"""A row of columns for each of some positions, or one figure for each."""

WIN, WIN_GAMMON, WIN_BACKGAMMON, LOSE_GAMMON, LOSE_BACKGAMMON = range(5)
MY_CUBE, THEIR_CUBE, CENTRED, JACOBY, JACOBY_BEAVERS, WIN_ONLY = range(5, 11)

COLUMNS = 11
CHANCES = slice(WIN, MY_CUBE)
EQUITIES = slice(MY_CUBE, COLUMNS)


@lru_cache(maxsize=1024)
def column_for(stakes: Stakes) -> int | None:
    """The column that holds the equity at these stakes, if one does."""
    if not stakes.cube_is_live:
        gammons_count = any(stakes.worth(3 * sign) != stakes.worth(sign) for sign in (1, -1))
        return None if gammons_count else WIN_ONLY
    if stakes.away:
        return None
    if stakes.jacoby:
        # Only under the Jacoby rule can a double be right and a beaver too, so only here do
        # beavers change what a position is worth.
        return JACOBY_BEAVERS if stakes.may_be_beavered else JACOBY
    return {Owner.ME: MY_CUBE, Owner.THEM: THEIR_CUBE, Owner.NOBODY: CENTRED}[stakes.owner]


def turned(values: Values) -> Values:
    """The same moment from the other player's side."""
    other = -values
    other[:, WIN] += 1
    mine, theirs = [WIN_GAMMON, WIN_BACKGAMMON], [LOSE_GAMMON, LOSE_BACKGAMMON]
    other[:, mine + theirs] = values[:, theirs + mine]
    other[:, [MY_CUBE, THEIR_CUBE]] = other[:, [THEIR_CUBE, MY_CUBE]]
    return other
