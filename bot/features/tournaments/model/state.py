"""A tournament's pairings and results so far."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import accumulate, pairwise
from typing import NamedTuple

FEWEST_PLAYERS, MOST_PLAYERS = 2, 128
MOST_LIVES = 3
MOST_ROUNDS = 15
MOST_DIVISIONS = 16


class System(StrEnum):
    KNOCKOUT = "knockout"
    SWISS = "swiss"
    LEAGUE = "league"


class Decision(StrEnum):
    PLAYED = "played"
    BYE = "bye"
    WALKOVER = "walkover"
    """The winner, if there is one, came. Whoever is not the winner did not."""
    WITHDRAWAL = "withdrawal"
    """Whoever is not the winner had left the tournament, so the winner did not have to come."""
    AWARDED = "awarded"
    """Set by an organiser."""
    VOID = "void"

    @property
    def is_walkover(self) -> bool:
        return self in (Decision.WALKOVER, Decision.WITHDRAWAL)


class Result(NamedTuple):
    decision: Decision
    winner: int | None
    score: tuple[int, int] | None = None
    """The first player's points, then the second's."""


class Pairing(NamedTuple):
    """Rounds and tables count from 0. A bye has no second player."""

    round: int
    table: int
    first: int
    second: int | None
    result: Result | None = None
    begun: bool = False

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)

    @property
    def winner(self) -> int | None:
        return self.result.winner if self.result else None

    def opponent(self, player: int) -> int | None:
        return self.second if player == self.first else self.first


@dataclass(frozen=True, slots=True)
class Tournament:
    system: System
    size: int
    lives: int = 1
    swiss_rounds: int | None = None
    """Left out, it is as many as it takes to leave one player unbeaten."""
    withdrawn: frozenset[int] = frozenset()
    rounds: tuple[Mapping[int, Pairing], ...] = ()
    """Each round's pairings, by table."""
    divisions: tuple[int, ...] = ()
    """The sizes of a league's divisions, if it has several. The top one has the first seeds."""
    crowned: int | None = None
    """The champion as announced. They win every tie until a result changes."""

    @property
    def division_seeds(self) -> list[range]:
        ends = accumulate(self.divisions or [self.size], initial=0)
        return [range(start, end) for start, end in pairwise(ends)]

    @property
    def has_bracket(self) -> bool:
        return self.system is System.KNOCKOUT and self.lives == 1

    @property
    def total_rounds(self) -> int | None:
        """Unknown beforehand when players have several lives."""
        halvings = (self.size - 1).bit_length()
        largest = max(self.divisions, default=self.size)
        all_play_all = largest - 1 + largest % 2
        if self.system is System.LEAGUE:
            return all_play_all
        if self.system is System.SWISS:
            return max(len(self.rounds), min(self.swiss_rounds or halvings, all_play_all))
        return halvings if self.has_bracket else None

    @property
    def pairings(self) -> Iterator[Pairing]:
        return (pairing for tables in self.rounds for pairing in tables.values())

    @property
    def undecided(self) -> list[Pairing]:
        """Only a bracket goes on while an earlier round is unfinished."""
        rounds = self.rounds if self.has_bracket else self.rounds[-1:]
        return [pairing for tables in rounds for pairing in tables.values() if not pairing.result]

    @property
    def is_over(self) -> bool:
        return bool(self.rounds) and not self.undecided

    def with_pairings(self, *pairings: Pairing) -> "Tournament":
        """Each takes the place of any other at its round and table."""
        rounds = list(self.rounds)
        for number in sorted({pairing.round for pairing in pairings}):
            rounds += [{}] * (number + 1 - len(rounds))
            rounds[number] = {
                **rounds[number],
                **{pairing.table: pairing for pairing in pairings if pairing.round == number},
            }
        return replace(self, rounds=tuple(rounds), crowned=None)
