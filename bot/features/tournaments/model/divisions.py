"""Splits a league into divisions, and moves players between them from one season to the next."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.features.tournaments.model.standings import standings
from bot.features.tournaments.model.state import FEWEST_PLAYERS, Tournament

_TWO_MOVE_FROM = 6
"""Players. Where either division is smaller, only one goes up and one down."""


class Earned(NamedTuple):
    """The division that a player's season has earned them. The top division is 0."""

    division: int
    move: int
    """-1 for promotion, 1 for relegation, and otherwise 0."""


def earned(tournament: Tournament) -> dict[int, Earned]:
    """Return each seed's division for next season, in the order of the standings."""
    sizes, found = [len(seeds) for seeds in tournament.division_seeds], {}

    def swapped(upper: int) -> int:
        if not 0 <= upper < len(sizes) - 1:
            return 0
        return 2 if min(sizes[upper : upper + 2]) >= _TWO_MOVE_FROM else 1

    for row in standings(tournament):
        goes_up = row.place <= swapped(row.division - 1) and row.record.came
        goes_down = row.place > sizes[row.division] - swapped(row.division)
        move = goes_down - goes_up
        found[row.player] = Earned(row.division + move, move)
    return found


def split(by_rating: Sequence[int], count: int, places: Mapping[int, Earned]) -> list[list[int]]:
    """Put players into at most `count` divisions, the top one first.

    Those in `places` get the division that they earned, and newcomers start at the bottom. A
    division that is short of players takes the best from below, but nobody just relegated.
    """
    waiting = [player for player in places if player in by_rating]
    waiting += [player for player in by_rating if player not in places]
    count = max(1, min(count, len(waiting) // FEWEST_PLAYERS))
    divisions: list[list[int]] = []
    for number in range(count - 1):
        size = max(FEWEST_PLAYERS, -(-len(waiting) // (count - number)))
        own = [p for p in waiting if p in places and places[p].division <= number]
        below = [p for p in waiting if p not in own and not (p in places and places[p].move > 0)]
        divisions.append(own + below[: max(0, size - len(own))])
        waiting = [player for player in waiting if player not in divisions[-1]]
    return _without_lone_players([*divisions, waiting])


def _without_lone_players(divisions: list[list[int]]) -> list[list[int]]:
    merged = divisions[:1]
    for players in divisions[1:]:
        if min(len(merged[-1]), len(players)) < FEWEST_PLAYERS:
            merged[-1] += players
        else:
            merged.append(players)
    return merged
