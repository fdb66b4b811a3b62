"""Turns the solution's values into an equity at the stakes being played for."""

import numpy as np

from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.cube_model import Figure, cubeful_worth, dead_worth, live_worth
from bot.backgammon.engine.equity.stakes import Owner, Stakes
from bot.backgammon.engine.hypergammon.columns import (
    CHANCES,
    MY_CUBE,
    THEIR_CUBE,
    Values,
    column_for,
    turned,
)

_USUAL_EFFICIENCY = 0.6
_DOUBT = 0.02
_OWNED = Stakes(owner=Owner.ME)


def before_double(equity: Values, stakes: Stakes) -> Values:
    """An equity at `stakes.doubled()`, on the scale of `stakes`."""
    even, won = (stakes.to_equity(stakes.doubled().to_worth(e)) for e in (0, 1))
    return even + equity * (won - even)


def with_cube_action(no_double: Values, take: Values, stakes: Stakes) -> Values:
    """Return the equity when both players handle the cube correctly."""
    if stakes.may_be_beavered:
        take = np.minimum(take, 2 * take)
    return np.maximum(no_double, np.minimum(take, 1))


def cubeless(values: Values, stakes: Stakes) -> Values:
    return _equities(dead_worth(_chances(values), stakes.payoffs), stakes)


def _chances(values: Values) -> Chances:
    return Chances(*values[:, CHANCES].T)


def _equities(worths: Figure, stakes: Stakes) -> Values:
    return np.asarray(stakes.to_equity(worths))


def _estimate(values: Values, stakes: Stakes) -> Values:
    """Estimate equities by the cube model, with the efficiency that the solved values show.

    So a last roll counts as a dead cube, and a long quiet game as a nearly live one.
    """
    chances = _chances(values)
    ideal = live_worth(chances, _OWNED.payoffs) - live_worth(chances, _OWNED.flipped().payoffs)
    real = values[:, MY_CUBE] - values[:, THEIR_CUBE]
    # Where both are nearly nothing their ratio is mostly rounding, so it leans to the usual figure.
    efficiency = np.clip((real + _DOUBT * _USUAL_EFFICIENCY) / (ideal + _DOUBT), 0, 1)
    return _equities(cubeful_worth(chances, stakes.payoffs, efficiency), stakes)


def _held(values: Values, stakes: Stakes) -> Values:
    column = column_for(stakes)
    return _estimate(values, stakes) if column is None else values[:, column]


def _taken(values: Values, stakes: Stakes) -> Values:
    return before_double(_held(values, stakes.doubled()), stakes)


def on_roll(values: Values, stakes: Stakes) -> Values:
    """Return the equity of the player about to roll, who first doubles if that is right."""
    equity = _held(values, stakes)
    theirs = stakes.flipped()
    if stakes.away and stakes.away[0] <= stakes.cube and theirs.may_double:
        # The model assumes they wait for a good moment. When any loss ends the match for them, as
        # after the Crawford game, they do better to double at their first chance.
        other = turned(values)
        live = _equities(live_worth(_chances(other), theirs.payoffs), theirs)
        at_once = np.minimum(_taken(other, theirs), live).clip(max=1)
        equity = np.minimum(equity, -at_once)
    if stakes.may_double:
        equity = with_cube_action(equity, _taken(values, stakes), stakes)
    return equity
