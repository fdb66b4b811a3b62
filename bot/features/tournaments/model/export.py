"""A tournament's standings as CSV."""

from bot.features.tournaments.model.edition import Edition
from bot.features.tournaments.model.standings import standings
from bot.runtime.spreadsheet import to_csv

_HEADER = (
    *("place", "name", "seed", "points", "losses"),
    *("byes", "missed", "buchholz", "difference", "withdrawn", "division"),
)


def standings_csv(edition: Edition) -> bytes:
    tournament = edition.tournament
    return to_csv(
        _HEADER,
        (
            (
                *(place, edition.entrants[seed].name, seed + 1, record.points, record.losses),
                *(record.byes, record.missed, buchholz, record.difference),
                int(seed in tournament.withdrawn),
                division + 1,
            )
            for place, seed, record, buchholz, _still_in, division in standings(tournament)
        ),
    )
