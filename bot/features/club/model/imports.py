"""Who the names in a file are, and what importing it would add."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, tzinfo
from typing import NamedTuple

from bot.backgammon.rules import Refusal
from bot.features.club.model.sheet import BadRows, Sheet, quoted
from bot.matches.model.seats import Player
from bot.runtime.i18n import Message
from bot.runtime.values.names import fold


class Import(NamedTuple):
    """A file that has been imported, with the number of ratings or of results that it brought."""

    id: int
    created_at: float
    ratings: int
    results: int


class Played(NamedTuple):
    """A rated match, as it is imported and exported."""

    winner_id: int
    loser_id: int
    variant: str
    winner_score: int
    loser_score: int
    played_at: float

    def on_its_day(self, zone: tzinfo | None) -> tuple[object, ...]:
        return *self[:5], datetime.fromtimestamp(self.played_at, zone).date()


class Draft(NamedTuple):
    """A file as it was understood, before a moderator confirms it."""

    id: int
    sheet: Sheet
    players: Mapping[str, Player]
    """By each name as the file spells it."""
    results: Sequence[Played]
    """Without those that the server has already."""
    counts_twice: bool
    """Whether the server would have both a ranking list and past results."""

    @property
    def player_ids(self) -> set[int]:
        return {player.id for player in self.players.values()}


def labels(players: Iterable[Player]) -> dict[int, str]:
    """Return a different name for each player. Namesakes and the erased are numbered."""
    alike: dict[str, list[Player]] = defaultdict(list)
    for player in sorted(players):
        alike[fold(player.name)].append(player)
    return {
        player.id: f"{player.name} ({number})"
        if len(group) > 1 or player.is_erased
        else player.name
        for group in alike.values()
        for number, player in enumerate(group, 1)
    }


def by_name(players: Sequence[Player], linked: Iterable[tuple[str, int]]) -> dict[str, set[Player]]:
    """Return whom each folded name may mean. `linked` has the names that members had as guests."""
    by_id = {player.id: player for player in players}
    names = [(player.name, player.id) for player in players if not player.is_erased]
    names += [(label, player_id) for player_id, label in labels(players).items()]
    known: dict[str, set[Player]] = defaultdict(set)
    for name, player_id in names:
        known[fold(name)].add(by_id[player_id])
    return known | {fold(name): {by_id[player_id]} for name, player_id in linked}


def identify(sheet: Sheet, meant: Mapping[str, set[Player]]) -> dict[str, Player]:
    """Return the player for each spelling in the file. Raise `BadRows` if any is in doubt."""
    rows = sheet.rows
    candidates = {name: meant[fold(name)] for name in {name for row in rows for name in row.names}}
    players = {name: min(found) for name, found in candidates.items()}
    problems, listed_in = {}, dict[tuple[int, str], int]()
    for row in rows:
        ids = [players[name].id for name in row.names]
        key = ids[0], row.variant.key
        if unclear := [name for name in row.names if len(candidates[name]) > 1]:
            problems[row.row] = Message(
                "Several people here are called {name}. Write their Discord username instead.",
                name=quoted(unclear[0]),
            )
        elif len(set(ids)) < len(ids):
            problems[row.row] = Message("A match takes two different players.")
        elif sheet.ratings and listed_in.setdefault(key, row.row) != row.row:
            problems[row.row] = Message("This player is also in row {row}.", row=listed_in[key])
    if problems:
        raise BadRows([(row, Refusal(problems[row])) for row in sorted(problems)])
    return players


def new_results(
    sheet: Sheet, players: Mapping[str, Player], stored: Iterable[Played], now: datetime
) -> list[Played]:
    """Return the file's results. Each stored one with the same day and score stands for one."""
    known = Counter(result.on_its_day(now.tzinfo) for result in stored)
    found = []
    for _, (winner, loser), variant, score, played_at in sheet.results:
        moment = min(played_at, now).timestamp()
        result = Played(players[winner].id, players[loser].id, variant.key, *score, moment)
        known[key := result.on_its_day(now.tzinfo)] -= 1
        if known[key] < 0:
            found.append(result)
    return found
