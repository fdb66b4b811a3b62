"""Chooses what a picture shows, and says the same in words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.features.tournaments.chat.pictures.bracket import draw_bracket, round_name
from bot.features.tournaments.chat.pictures.table import Row, draw_table
from bot.features.tournaments.model import divisions
from bot.features.tournaments.model.season import SeasonRow
from bot.features.tournaments.model.standings import Standing, champion, standings
from bot.features.tournaments.model.state import System, Tournament
from bot.render.charts.plot import finished
from bot.render.drawing.names import legible
from bot.runtime.i18n import _, ngettext, pgettext

_LONGEST_ALT = 1024
_LONGEST_SEASON = 128


class Picture(NamedTuple):
    png: bytes
    alt: str


def tournament_picture(
    title: str, tournament: Tournament, names: Sequence[str], *, cancelled: bool = False
) -> Picture:
    """`names` is in order of seed."""
    drawn = [_drawn(name, seed + 1) for seed, name in enumerate(names)]
    heading, status = legible(title, _("Tournament")), _status(tournament, drawn, cancelled)
    rows = standings(tournament)
    if tournament.has_bracket:
        sketch = draw_bracket(heading, status, tournament, drawn)
    else:
        winner, next_season = champion(tournament), divisions.earned(tournament)
        lines = [
            Row(
                r.place,
                drawn[r.player],
                _figures(tournament, r),
                not r.still_in,
                r.player == winner,
                division_name(tournament, r.division),
                next_season[r.player].move,
            )
            for r in rows
        ]
        sketch = draw_table(heading, status, _headings(tournament.system), lines)
    told = [title, _status(tournament, names, cancelled)]
    if tournament.has_bracket and not (tournament.is_over or cancelled):
        told += [
            _(
                "{one} plays {other}.",
                one=names[pairing.players[0]],
                other=names[pairing.players[1]],
            )
            for pairing in tournament.undecided
        ]
    else:
        for row in rows:
            if tournament.divisions and row.place == 1:
                told.append(division_name(tournament, row.division))
            told.append(_placed(row.place, names[row.player], row.record.points))
    return Picture(finished(sketch), _alt(told))


def season_picture(
    title: str, editions: int, table: Sequence[SeasonRow], names: Mapping[int, str]
) -> Picture:
    status = ngettext(
        "The season after {n} tournament", "The season after {n} tournaments", editions
    )
    rows = [
        Row(row.place, _drawn(names[row.user_id], row.place), (row.points, row.titles, row.played))
        for row in table[:_LONGEST_SEASON]
    ]
    # Translators: how many editions of a repeating tournament the player entered.
    played = pgettext("column", "Played")
    headings = [_points(), pgettext("column", "Titles"), played]
    sketch = draw_table(legible(title, _("Tournament")), status, headings, rows)
    told = (_placed(row.place, names[row.user_id], row.points) for row in table)
    return Picture(finished(sketch), _alt([title, status, *told]))


def division_name(tournament: Tournament, number: int) -> str:
    """Return the division's name, or nothing if the tournament has no divisions."""
    return _("Division {number}", number=number + 1) if tournament.divisions else ""


def _drawn(name: str, number: int) -> str:
    return legible(name, _("Player {number}", number=number))


def _points() -> str:
    # Translators: a column of a table, with the points for wins or for a season's places.
    return pgettext("column", "Points")


def _headings(system: System) -> list[str]:
    if system is System.KNOCKOUT:
        return [pgettext("column", "Lives"), pgettext("column", "Won")]
    # Translators: a column of a tournament's table, with how many matches the player has lost.
    lost = pgettext("column", "Lost")
    # Translators: a column with how many rounds the player missed. It is the first tie-break.
    missed = pgettext("column", "Missed")
    if system is System.SWISS:
        # Translators: the Buchholz tie-break, named after its inventor.
        return [_points(), missed, pgettext("column", "Buchholz"), lost]
    # Translators: "Diff." is short for score difference.
    return [_points(), missed, pgettext("column", "Diff."), lost]


def _figures(tournament: Tournament, row: Standing) -> tuple[int, ...]:
    record = row.record
    if tournament.system is System.KNOCKOUT:
        return max(0, tournament.lives - record.losses), record.points
    tie_break = row.buchholz if tournament.system is System.SWISS else record.difference
    return record.points, record.missed, tie_break, record.losses


def _status(tournament: Tournament, names: Sequence[str], cancelled: bool) -> str:
    if cancelled:
        return _("It was cancelled.")
    if tournament.is_over:
        winner = champion(tournament)
        return _("No champion") if winner is None else _("Champion: {name}", name=names[winner])
    number, total = min(p.round for p in tournament.undecided), tournament.total_rounds
    if total is None or tournament.has_bracket:
        return round_name(tournament, number)
    return _("Round {number} of {total}", number=number + 1, total=total)


def _placed(place: int, name: str, points: int) -> str:
    return ngettext(
        "{place}. {name}, {n} point", "{place}. {name}, {n} points", points, place=place, name=name
    )


def _alt(lines: Iterable[str]) -> str:
    """As many whole lines as fit."""
    text = "\n".join(lines)
    return (
        text if len(text) <= _LONGEST_ALT else text[: _LONGEST_ALT - 1].rsplit("\n", 1)[0] + "\n…"
    )
