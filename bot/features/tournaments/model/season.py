"""The table over the editions of a tournament that repeats."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.features.tournaments.model.standings import champion, standings
from bot.features.tournaments.model.state import Tournament


class SeasonRow(NamedTuple):
    place: int
    user_id: int
    points: int
    titles: int
    played: int


def season_table(editions: Iterable[tuple[Tournament, Sequence[int | None]]]) -> list[SeasonRow]:
    """Return the table over several editions.

    Each finished edition comes with the user at each seed, or None for one who was erased. It gives
    a point for coming, and one for each player placed lower. Titles break ties.
    """
    points, titles, played = Counter[int](), Counter[int](), Counter[int]()
    for tournament, users in editions:
        rows, winner = standings(tournament), champion(tournament)
        for row in rows:
            user = users[row.player]
            if user is not None and row.record.came:
                points[user] += 1 + sum(
                    (r.division, r.place) > (row.division, row.place) for r in rows
                )
                titles[user] += row.player == winner
                played[user] += 1
    order = sorted(points, key=lambda user: (-points[user], -titles[user], user))
    places: dict[tuple[int, int], int] = {}
    return [
        SeasonRow(places.setdefault((points[u], titles[u]), n), u, points[u], titles[u], played[u])
        for n, u in enumerate(order, 1)
    ]
