"""Who the names in a file are, and what importing it would add."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime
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


class Draft(NamedTuple):
    """A file as it was understood, before a moderator confirms it."""

    id: int
    sheet: Sheet
    players: Mapping[str, Player]
    """Those who get a rating or a result, by each name as the file spells it."""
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


def by_name(
    players: Sequence[Player], aliases: Iterable[tuple[str, int]]
) -> dict[str, set[Player]]:
    """Return whom each folded name may mean."""
    by_id = {player.id: player for player in players}
    names = [(player.name, player.id) for player in players if not player.is_erased]
    names += [(label, player_id) for player_id, label in labels(players).items()]
    known: dict[str, set[Player]] = defaultdict(set)
    for name, player_id in (*names, *aliases):
        known[fold(name)].add(by_id[player_id])
    return dict(known)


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
                "Several people here are called {name}. "
                "Write the Discord username of the one you mean.",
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
    sheet: Sheet,
    players: Mapping[str, Player],
    stored: Iterable[Played],
    named: Collection[int],
    now: datetime,
) -> list[Played]:
    """Return the file's results. Each stored one with the same day and score stands for one.

    `named` holds the players whom the server knows by name. Any other name in the file may be
    someone who was erased, and whose opponents must not get those results twice.
    """

    def likeness(result: Played) -> tuple[object, ...]:
        both = (player_id if player_id in named else None for player_id in result[:2])
        return *both, *result[2:5], datetime.fromtimestamp(result.played_at, now.tzinfo).date()

    known = Counter(map(likeness, stored))
    found = []
    for _, (winner, loser), variant, score, played_at in sheet.results:
        moment = min(played_at, now).timestamp()
        result = Played(players[winner].id, players[loser].id, variant.key, *score, moment)
        known[key := likeness(result)] -= 1
        if known[key] < 0:
            found.append(result)
    return found
