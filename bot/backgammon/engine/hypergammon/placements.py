"""Numbers the ways one side's checkers can stand, so that a position is a row and a column."""

from functools import cache
from itertools import combinations_with_replacement

from bot.backgammon.rules import BAR, OFF, Side

ALL_OFF = 0
"""The number of the placement that has won."""


@cache
def placements(checkers: int) -> tuple[Side, ...]:
    """Ordered by the rearmost checker, then the next, so every step leads to a lower number."""
    places = range(OFF, BAR + 1)
    backwards = combinations_with_replacement(reversed(places), checkers)
    return tuple(tuple(map(held.count, places)) for held in backwards)[::-1]


@cache
def numbers(checkers: int) -> dict[Side, int]:
    return {side: number for number, side in enumerate(placements(checkers))}
