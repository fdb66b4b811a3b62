"""What the cube adds to a game's chances, at any stakes (Janowski's method).

A game's worth lies between two ideals: a dead cube, which nobody turns again, and a live one,
always turned exactly at the opponent's take point. This is all plain arithmetic, so the chances
may be floats, or NumPy arrays that hold many positions at once.
"""

from itertools import pairwise
from typing import Any, NamedTuple

from bot.backgammon.engine.equity.chances import Chances

Figure = Any
"""A float, or an array of them."""

EFFICIENCY = 0.68
"""How far a usual game lies from a dead cube towards a live one."""

_TINY = 1e-9


class Payoffs(NamedTuple):
    """What each way of ending the game is worth to me, now and after each double to come."""

    won: tuple[float, ...]
    """A single, a gammon and a backgammon."""
    lost: tuple[float, ...]
    after_my_double: "Payoffs | None"
    after_their_double: "Payoffs | None"


class _Point(NamedTuple):
    win: Figure
    worth: Figure


def dead_worth(chances: Chances, payoffs: Payoffs) -> Figure:
    lost, won = _averages(chances, payoffs)
    return lost + chances.win * (won - lost)


def live_worth(chances: Chances, payoffs: Payoffs) -> Figure:
    """Three straight lines: up to their cash point, on to mine, and on to a certain win."""
    lost, won = _averages(chances, payoffs)
    corners = [_Point(0.0, lost), *_cash_points(chances, payoffs), _Point(1.0, won)]
    worth = lost
    for start, end in pairwise(corners):
        along = (chances.win - start.win) / _positive(end.win - start.win)
        worth = worth + _within_0_and_1(along) * (end.worth - start.worth)
    return worth


def cubeful_worth(chances: Chances, payoffs: Payoffs, efficiency: Figure = EFFICIENCY) -> Figure:
    dead = dead_worth(chances, payoffs)
    if not (payoffs.after_my_double or payoffs.after_their_double):
        return dead
    return dead + efficiency * (live_worth(chances, payoffs) - dead)


def take_point(chances: Chances, payoffs: Payoffs, efficiency: float = EFFICIENCY) -> float:
    """The wins that I need to take their double, with each side's share of gammons as it is."""
    taken = payoffs.after_their_double
    assert taken is not None
    lost, won = _averages(chances, taken)
    _, cash = _cash_points(chances, taken)
    slope = (1 - efficiency) * (won - lost) + efficiency * (cash.worth - lost) / cash.win
    return float((payoffs.lost[0] - lost) / slope)


def _averages(chances: Chances, payoffs: Payoffs) -> tuple[Figure, Figure]:
    """What a loss and a win are worth, given how many of each are gammons and backgammons."""
    return (
        _average(payoffs.lost, chances.lose, chances.lose_gammon, chances.lose_backgammon),
        _average(payoffs.won, chances.win, chances.gammon, chances.backgammon),
    )


def _average(worths: tuple[float, ...], all_: Figure, gammon: Figure, backgammon: Figure) -> Figure:
    single, double, triple = worths
    return single + ((double - single) * gammon + (triple - double) * backgammon) / _positive(all_)


def _cash_points(chances: Chances, payoffs: Payoffs) -> tuple[_Point, _Point]:
    """Return the opponent's cash point and mine. A player who cannot double must win outright."""

    def level_with(dropped: float, taken: Payoffs) -> _Point:
        low, high = _cash_points(chances, taken)
        share = (dropped - low.worth) / (high.worth - low.worth)
        return _Point(low.win + share * (high.win - low.win), dropped)

    lost, won = _averages(chances, payoffs)
    low, high = _Point(0.0, lost), _Point(1.0, won)
    if payoffs.after_their_double:
        low = level_with(payoffs.lost[0], payoffs.after_their_double)
    if payoffs.after_my_double:
        high = level_with(payoffs.won[0], payoffs.after_my_double)
    return low, high


def _positive(x: Figure) -> Figure:
    """Safe to divide by. `max` takes no array, and the bot's own process does not load NumPy."""
    return x + (x < _TINY) * (_TINY - x)


def _within_0_and_1(x: Figure) -> Figure:
    return (x >= 1) + (x > 0) * (x < 1) * x
