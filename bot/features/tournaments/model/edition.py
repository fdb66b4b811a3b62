"""A tournament as it is held in a server: its setup, its people, and where their matches are."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from bot.features.tournaments.model import bracket
from bot.features.tournaments.model.state import Pairing, System, Tournament
from bot.features.tournaments.model.times import Repeat
from bot.matches.model.conditions import HOUR, MINUTE, Conditions
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.matches.model.seed import Seed

SHORT_WAIT = 10 * MINUTE
"""For a player to press Ready, unless the event is a slow one."""


class TournamentSetup(NamedTuple):
    """What every edition has in common."""

    name: str
    system: System
    conditions: Conditions
    lives: int = 1
    rounds: int | None = None
    seeded: bool = False
    round_time: int | None = None
    """Seconds in which to begin each match. It makes the event a slow one."""
    repeat: Repeat | None = None
    first_start: float | None = None
    role_id: int | None = None
    real_boards: bool = False
    """The players meet in person, so there is no thread, Ready or deadline."""
    divisions: int = 1

    def is_still_ready(self, pressed_at: float | None, now: float) -> bool:
        """Return whether a press of Ready still counts.

        It lapses, so that a player who was ready hours ago does not lose on time while away.
        """
        time = self.conditions.time
        is_live = time is not None and (time.bank > 0 or time.per_turn < 12 * HOUR)
        return pressed_at is not None and not (is_live and now - pressed_at > SHORT_WAIT)


class Stage(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"

    @property
    def is_live(self) -> bool:
        return self in (Stage.OPEN, Stage.RUNNING)


class Fixture(NamedTuple):
    """How a pairing's two players get to their match. Times are on the server's uptime."""

    id: int
    round: int
    table: int
    seed: Seed
    thread_id: int | None = None
    match_id: int | None = None
    ready: tuple[float | None, float | None] = (None, None)
    """When each last pressed Ready."""
    due_at: float | None = None
    """Set only once the players have been invited, so that no delay of ours costs them."""
    remind_at: float | None = None
    shown_due: float | None = None
    """The Unix time that the players were given for `due_at`. An outage moves the two apart."""
    card_id: int | None = None
    """The message that has the Ready button."""

    @property
    def alarm_at(self) -> float | None:
        return self.due_at if self.remind_at is None else self.remind_at

    def due_in(self, seconds: float, now: float, unix_now: float) -> "Fixture":
        return self._replace(
            due_at=now + seconds, remind_at=now + seconds * 2 / 3, shown_due=unix_now + seconds
        )

    def without_deadline(self) -> "Fixture":
        return self._replace(due_at=None, remind_at=None, shown_due=None)


class Listing(NamedTuple):
    """Enough to choose a tournament by."""

    id: int
    place: Place
    name: str
    number: int
    stage: Stage
    creator_id: int
    has_begun: bool


@dataclass(frozen=True, slots=True)
class Edition:
    id: int
    place: Place
    series_id: int
    number: int
    creator_id: int
    setup: TournamentSetup
    stage: Stage = Stage.OPEN
    starts_at: float | None = None
    entrants: tuple[Player, ...] = ()
    """By seed, once it has begun."""
    tournament: Tournament = field(default_factory=lambda: Tournament(System.KNOCKOUT, 0))
    fixtures: Mapping[int, Fixture] = field(default_factory=dict)
    champion: int | None = None
    revision: int = 1
    shown: int = 0
    message_id: int | None = None
    crowning_id: int | None = None
    """The message that announced the champion."""

    @property
    def has_begun(self) -> bool:
        return bool(self.tournament.rounds)

    @property
    def waiting(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures.values() if self.is_waiting(fixture)]

    def is_waiting(self, fixture: Fixture) -> bool:
        """Return whether the fixture's match has yet to begin."""
        pairing = self.pairing(fixture)
        return self.stage is Stage.RUNNING and not pairing.begun and pairing.result is None

    def pairing(self, fixture: Fixture) -> Pairing:
        return self.tournament.rounds[fixture.round][fixture.table]

    def players(self, fixture: Fixture) -> tuple[Player, Player]:
        first, second = self.pairing(fixture).players
        return self.entrants[first], self.entrants[second]

    def fixture_of(self, pairing: Pairing) -> Fixture | None:
        at = pairing.round, pairing.table
        return next((f for f in self.fixtures.values() if (f.round, f.table) == at), None)

    def table_number(self, pairing: Pairing) -> int:
        """Return the table at which the pairing is played on a real board, counted from 1."""
        if self.tournament.has_bracket:
            return bracket.table_numbers(self.tournament.size)[pairing.round][pairing.table]
        return pairing.table + 1

    def seed_of(self, player_id: int) -> int | None:
        return next((n for n, player in enumerate(self.entrants) if player.id == player_id), None)

    def looks_like(self, other: "Edition") -> bool:
        """Return whether both have the same card. It shows only the thread of a fixture."""
        mine, theirs = ([f.thread_id for f in e.fixtures.values()] for e in (self, other))
        return mine == theirs and replace(self, fixtures={}) == replace(other, fixtures={})

    def with_fixtures(self, *fixtures: Fixture) -> "Edition":
        return replace(self, fixtures={**self.fixtures, **{each.id: each for each in fixtures}})
