"""The FIBS rating formula."""

from math import sqrt
from typing import NamedTuple

ESTABLISHED = 50
"""The experience at which a rating stops being marked provisional."""
SETTLED = 400
"""The experience at which a rating stops moving faster than others."""


class Rating(NamedTuple):
    value: float = 1500.0
    experience: int = 0
    """The lengths of the player's rated matches, added up."""


class RatingChange(NamedTuple):
    old: float
    new: float


def chance_to_win(lead: float, length: int) -> float:
    """Return the winning chance of a player rated `lead` above the other. It may be negative."""
    return 1 / (1 + float(10 ** (-lead * sqrt(length) / 2000)))


def after_match(winner: Rating, loser: Rating, length: int) -> tuple[Rating, Rating]:
    stake = 4 * sqrt(length) * (1 - chance_to_win(winner.value - loser.value, length))

    def moved(rating: Rating, by: float) -> Rating:
        newcomer_boost = max(1, 5 - rating.experience / 100)
        return Rating(rating.value + by * newcomer_boost, rating.experience + length)

    return moved(winner, stake), moved(loser, -stake)
