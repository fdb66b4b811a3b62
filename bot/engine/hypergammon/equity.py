"""Turns the solution's values into an equity at the stakes being played for."""

import numpy as np

from bot.engine.hypergammon import cube_model
from bot.engine.hypergammon.columns import Values, column_for, turned
from bot.engine.stakes import Stakes


def before_double(equity: Values, stakes: Stakes) -> Values:
    """An equity at `stakes.doubled()`, on the scale of `stakes`."""
    even, won = (stakes.to_equity(stakes.doubled().to_worth(e)) for e in (0, 1))
    return even + equity * (won - even)


def with_cube_action(no_double: Values, take: Values, stakes: Stakes) -> Values:
    """The opponent picks their best answer to a double, and I double only if that still gains."""
    if stakes.may_be_beavered:
        take = np.minimum(take, 2 * take)
    return np.maximum(no_double, np.minimum(take, 1))


def _held(values: Values, stakes: Stakes) -> Values:
    column = column_for(stakes)
    return cube_model.estimate(values, stakes) if column is None else values[:, column]


def _taken(values: Values, stakes: Stakes) -> Values:
    return before_double(_held(values, stakes.doubled()), stakes)


def on_roll(values: Values, stakes: Stakes) -> Values:
    """For the player about to roll, who first doubles if that is right."""
    equity = _held(values, stakes)
    theirs = stakes.flipped()
    if stakes.away and stakes.away[0] <= stakes.cube and theirs.may_double:
        # The model assumes they wait for a good moment. When any loss ends the match for them, as
        # after the Crawford game, they do better to double at their first chance.
        other = turned(values)
        at_once = np.minimum(_taken(other, theirs), cube_model.live(other, theirs)).clip(max=1)
        equity = np.minimum(equity, -at_once)
    if stakes.may_double:
        equity = with_cube_action(equity, _taken(values, stakes), stakes)
    return equity
