"""A player's past, and the leaderboards, as they are listed."""

from typing import NamedTuple

from bot.backgammon.rules import Match, next_game, record
from bot.matches.model.conditions import Conditions, Origin
from bot.matches.model.place import Place
from bot.matches.model.ratings import Rating
from bot.matches.model.seats import Player, Side
from bot.matches.model.status import Status
from bot.matches.model.table import Table


class MatchHeader(NamedTuple):
    """What is known of a challenge or match without reading its log."""

    id: int
    place: Place
    status: Status
    player_ids: tuple[int, ...]

    def involves(self, player_id: int) -> bool:
        return player_id in self.player_ids


class BoardMessage(NamedTuple):
    """The message that shows a match, and the revision that it shows."""

    revision: int = 0
    message_id: int | None = None
    keep: bool = True
    """It stays in the channel when a newer one replaces it."""


class ListedMatch(NamedTuple):
    """A match as one of its players would list it."""

    match_id: int
    place: Place
    origin: Origin
    conditions: Conditions
    status: Status
    player: Side
    opponent: Side | None
    score: tuple[int, int]
    """Their own first."""
    awaited: bool
    deadline: float | None
    closed_at: float | None
    message_id: int | None
    paused_until: float | None = None
    away_until: float | None = None
    """When the side on turn is back, if its clock stands still until then."""

    def is_of(self, player_id: int) -> bool:
        """Whether it is listed from that person's side."""
        return any(member.id == player_id for member in self.player.members)


class Record(NamedTuple):
    wins: int = 0
    losses: int = 0


class PlayerStats(NamedTuple):
    """A player's totals. Except for the PR, they cover only what counted for a leaderboard."""

    rating: Rating
    ratings: list[float]
    """The starting rating, and then the one after each match."""
    matches: Record
    streak: int
    """Matches won in a row, or lost if negative."""
    points: int
    point_games: Record
    games: Record
    gammons: Record
    """Backgammons included."""
    loss: float
    decisions: int
    reviews: int


class Ranked(NamedTuple):
    rank: int
    player: Player
    value: float
    experience: int
    """Decisions, on the PR ladder."""
    wins: int
    losses: int


class Leaderboard(NamedTuple):
    rows: list[Ranked]
    page: int
    pages: int
    set_aside: int
    """Players left out as inactive."""
    own: Ranked | None
    own_set_aside: bool


def start_of_game(table: Table, index: int) -> Match:
    """The match before that game's opening roll, worked out from the results alone."""
    match = table.start
    for result in table.match.results[:index]:
        match = next_game(record(match, result))
    return match
