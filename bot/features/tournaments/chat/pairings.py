"""The message for a round's draw: who sits at which table, and who has no match."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.chat.framework.markup import LONGEST_MESSAGE, length, mention, small
from bot.chat.framework.post import Post
from bot.features.tournaments.chat.cards import bold_name, table_line
from bot.features.tournaments.chat.pictures import division_name
from bot.features.tournaments.model.edition import Edition, Stage
from bot.features.tournaments.model.notices import Notice
from bot.features.tournaments.model.progress import without_opponent
from bot.matches.model.seats import Player, people_of
from bot.narration.terms import title
from bot.runtime.i18n import _

_NAMES_A_LINE = 12


class _Line(NamedTuple):
    text: str
    called: Sequence[Player] = ()


def draw_posts(edition: Edition, notice: Notice) -> list[Post]:
    """Return one message, or several for a large field. It omits what is out of date."""
    number = notice.round or 0
    if edition.stage is not Stage.RUNNING or number >= len(edition.tournament.rounds):
        return []
    tables = list(_tables(edition, number, notice.tables))
    lines = [*tables, *_without_a_match(edition, number, notice.free)]
    if tables:
        how = _("After your match, one of you enters `/result` and the other confirms it.")
        if any(player.is_guest for line in tables for player in line.called):
            how += " " + _("If a guest plays at your table, tell the organiser the score instead.")
        lines.append(_Line(small(how)))
    heading = " · ".join(
        [f"🏆 {bold_name(edition)}", _("Round {number}", number=number + 1)]
        + [title(edition.setup.conditions.terms)] * bool(tables)
    )
    parts: list[list[_Line]] = []
    for line in lines:
        if not parts or length(_text([*parts[-1], line])) > LONGEST_MESSAGE:
            parts.append([_Line(heading)])
        parts[-1].append(line)
    return [Post(_text(part), pings=_pings(part)) for part in parts]


def _text(lines: Sequence[_Line]) -> str:
    return "\n".join(line.text for line in lines)


def _pings(lines: Sequence[_Line]) -> list[int]:
    return [person.id for line in lines for player in line.called for person in people_of(player)]


def _tables(edition: Edition, number: int, tables: Sequence[int]) -> Iterator[_Line]:
    tournament = edition.tournament
    drawn = [p for p in tournament.rounds[number].values() if p.table in tables and not p.result]
    drawn.sort(key=edition.table_number)
    for division, seeds in enumerate(tournament.division_seeds):
        own = [pairing for pairing in drawn if pairing.first in seeds]
        if own:
            # Translators: the heading of a list of table numbers, each with its two players.
            yield _Line(f"**{division_name(tournament, division) or _('Tables')}**")
        for pairing in own:
            one, other = (edition.entrants[seed] for seed in pairing.players)
            yield _Line(table_line(edition, pairing, mention(one), mention(other)), (one, other))


def _without_a_match(edition: Edition, number: int, seeds: Sequence[int]) -> Iterator[_Line]:
    free = [seed for seed in without_opponent(edition.tournament, number) if seed in seeds]
    winners = {pairing.winner for pairing in edition.tournament.rounds[number].values()}
    for has_won in (True, False):
        players = [edition.entrants[seed] for seed in free if (seed in winners) is has_won]
        for start in range(0, len(players), _NAMES_A_LINE):
            called = players[start : start + _NAMES_A_LINE]
            names = ", ".join(map(mention, called))
            if has_won:
                text = _("{names}: you have no opponent, so you win this round.", names=names)
            else:
                text = _("{names}: you have no match in this round.", names=names)
            yield _Line(text, called)
