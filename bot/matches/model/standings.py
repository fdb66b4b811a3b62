"""What a result does to the leaderboards."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from bot.backgammon.rules import Color, Match, Terms
from bot.matches.model.ratings import Rating, after_match

DECISIONS_FOR_A_RANK = 200


class Ladder(StrEnum):
    RATING = "rating"
    POINTS = "points"
    PR = "pr"
    """From the reviews. Its value is stored negated, so that higher is better on every ladder."""

    @classmethod
    def of(cls, terms: Terms) -> "Ladder":
        return cls.RATING if terms.is_match else cls.POINTS


class Standing(NamedTuple):
    value: float
    experience: int = 0
    """Decisions, on the PR ladder."""
    wins: int = 0
    losses: int = 0
    last_played: float = 0

    @classmethod
    def first(cls, ladder: Ladder) -> "Standing":
        return cls(Rating().value if ladder is Ladder.RATING else 0)

    @property
    def rating(self) -> Rating:
        return Rating(self.value, self.experience)


class RatedMatch(NamedTuple):
    """Pairs are by colour."""

    id: int
    length: int
    winner: Color
    players: tuple[int, int]
    before: tuple[Rating, Rating]

    @property
    def after(self) -> tuple[Rating, Rating]:
        won, lost = after_match(
            self.before[self.winner], self.before[self.winner.opponent], self.length
        )
        return (won, lost) if self.winner is Color.BLACK else (lost, won)


class Tally(NamedTuple):
    """What a result adds to its players' wins, losses and points."""

    winners: list[Color]
    """Of the match, or outside a match of each game."""
    points: tuple[int, int] = (0, 0)
    """By colour, for the points table."""


class Share(NamedTuple):
    """What a chouette adds to one person's standing in the points table."""

    player_id: int
    points: int
    wins: int
    losses: int

    def added_to(self, standing: Standing, times: int = 1) -> Standing:
        return standing._replace(
            value=standing.value + times * self.points,
            wins=standing.wins + times * self.wins,
            losses=standing.losses + times * self.losses,
        )


def tally(match: Match) -> Tally:
    if match.terms.is_match:
        assert match.winner is not None
        return Tally([match.winner])
    return Tally([game.winner for game in match.results], match.score)


def counted(standing: Standing, won: Tally, color: Color, times: int = 1) -> Standing:
    """Add a result's wins, losses and points to a standing. -1 takes them back."""
    return standing._replace(
        value=standing.value + times * (won.points[color] - won.points[color.opponent]),
        wins=standing.wins + times * won.winners.count(color),
        losses=standing.losses + times * won.winners.count(color.opponent),
    )


def rated_again(
    matches: Iterable[RatedMatch], ratings: dict[int, Rating], without: int
) -> list[RatedMatch]:
    """Return the matches whose ratings differ once match `without` is left out.

    `ratings` holds those of the players met so far, and is carried forward.
    """
    changed = []
    for match in matches:
        black, white = map(ratings.setdefault, match.players, match.before)
        if match.id != without:
            again = match._replace(before=(black, white))
            ratings.update(zip(match.players, again.after, strict=True))
            changed += [again] * (again != match)
    return changed


def by_pr(total: Standing) -> Standing | None:
    """Return a PR standing from summed loss and decisions, or None if they are too few to rank."""
    if total.experience < DECISIONS_FOR_A_RANK:
        return None
    return total._replace(value=-500 * total.value / total.experience)
