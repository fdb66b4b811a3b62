"""A match in play, or played: its seats, its game and its clock, each a value of its own."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.backgammon.rules import Color, Match, Terms
from bot.backgammon.rules.chouette import Chouette
from bot.matches.model.clock import Clock
from bot.matches.model.conditions import Conditions, Origin
from bot.matches.model.place import Place
from bot.matches.model.progress import Progress
from bot.matches.model.proposals import Proposals
from bot.matches.model.ratings import RatingChange
from bot.matches.model.seats import (
    Computer,
    Deciding,
    Player,
    Seat,
    Side,
    Team,
    chouette_sides,
    deciders_of,
    people_of,
)
from bot.matches.model.seed import Seed
from bot.matches.model.status import Status


class AutoRoll(StrEnum):
    """For how long a player waives their cube decisions."""

    OFF = "off"
    UNTIL_OPEN = "until open"
    """While they are shut out on the bar."""
    ON = "on"


class Outcome(NamedTuple):
    status: Status = Status.PLAYING
    closed_by: int | None = None
    """Whoever aborted or voided it without both players."""
    rating_changes: tuple[RatingChange, ...] = ()
    """By colour, once a rated match has finished."""


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    place: Place
    origin: Origin
    conditions: Conditions
    seats: tuple[Side, Side]
    """The side that plays each colour."""
    seed: Seed
    start: Match
    """What the log is played from."""
    progress: Progress
    clock: Clock | None = None
    proposals: Proposals = Proposals()  # noqa: RUF009  (it is a tuple)
    auto_roll: tuple[AutoRoll, AutoRoll] = (AutoRoll.OFF, AutoRoll.OFF)
    outcome: Outcome = Outcome()  # noqa: RUF009
    revision: int = 1
    """Counts its events."""
    chouette: Chouette | None = None
    """In a chouette, `seats` holds the box and the captain of the moment."""
    members: tuple[Seat, ...] = ()
    """Everyone who has ever joined the chouette, by number."""

    @property
    def sides(self) -> tuple[Side, Side]:
        """Return everyone who takes part, as they are stored."""
        return chouette_sides(self.members) if self.chouette else self.seats

    @property
    def awaited_members(self) -> list[int]:
        """Return the numbers of those for whom a chouette waits."""
        return self.chouette.awaited(self.match) if self.chouette and self.is_open else []

    def with_chouette(self, chouette: Chouette) -> "Table":
        seats = self.members[chouette.box], self.members[chouette.captain]
        return replace(self, chouette=chouette, seats=seats)

    @property
    def match(self) -> Match:
        return self.progress.match

    @property
    def version(self) -> int:
        return self.progress.version

    @property
    def terms(self) -> Terms:
        return self.conditions.terms

    @property
    def status(self) -> Status:
        return self.outcome.status

    @property
    def is_open(self) -> bool:
        return self.status is Status.PLAYING

    @property
    def is_paused(self) -> bool:
        return self.clock is not None and self.clock.is_held

    @property
    def to_act(self) -> Color | None:
        return self.match.to_act if self.is_open else None

    @property
    def names(self) -> tuple[str, str]:
        """Return the sides' names as they are stored and exported."""
        if self.chouette:
            return "The box", "The team"
        return self.seats[0].name, self.seats[1].name

    @property
    def computer(self) -> Color | None:
        """Return the computer's colour in a game against it. A chouette is between people."""
        black, white = self.seats
        if self.chouette or not (isinstance(black, Computer) or isinstance(white, Computer)):
            return None
        return Color.BLACK if isinstance(black, Computer) else Color.WHITE

    @property
    def has_team(self) -> bool:
        return any(isinstance(side, Team) for side in self.sides)

    @property
    def people(self) -> tuple[Player, ...]:
        """Everyone on either side, but for the computer and anyone who erased their data."""
        return tuple(person for side in self.sides for person in people_of(side))

    @property
    def awaits_computer(self) -> bool:
        if self.chouette:
            return any(isinstance(self.members[each], Computer) for each in self.awaited_members)
        return self.to_act is not None and isinstance(self.seats[self.to_act], Computer)

    @property
    def alarm_at(self) -> float | None:
        """Return when something next happens if nobody acts."""
        return self.clock.alarm_at if self.clock else None

    @property
    def current_versions(self) -> range:
        """Return the versions whose boards still show the turn. A stop outdates no board."""
        return range(self.version - self.progress.has_just_stopped, self.version + 1)

    def is_current(self, version: int | None) -> bool:
        """Tell whether a request about that version still holds. None means whichever does."""
        return version is None or version in self.current_versions

    def color_of(self, player_id: int) -> Color | None:
        """Return the colour that the person plays, alone or in a team."""
        for color in Color:
            for member in self.seats[color].members:
                if member.id == player_id:
                    return color
        return None

    def involves(self, player_id: int) -> bool:
        return any(each.id == player_id for side in self.sides for each in side.members)

    def deciders(self, *colors: Color) -> list[int]:
        """Return the IDs of the people who may act for these colours, and so are to be pinged."""
        return [person.id for color in colors for person in deciders_of(self.seats[color])]

    def to_call(self, color: Color) -> Side:
        """Return whom to call for this colour. In a chouette, others stand in for the computer."""
        if not (self.chouette and isinstance(self.seats[color], Computer)):
            return self.seats[color]
        others = [self.members[number] for number in self.chouette.staying]
        return Team(tuple(each for each in others if each not in self.seats), Deciding.CHOUETTE)

    def member_number(self, player_id: int) -> int | None:
        """Return the person's number in their team, or None if they are in no team."""
        for side in self.sides:
            if isinstance(side, Team):
                for number, member in enumerate(side.members):
                    if member.id == player_id:
                        return number
        return None

    def with_side(self, color: Color, side: Side) -> "Table":
        black, white = self.seats
        return replace(self, seats=(side, white) if color is Color.BLACK else (black, side))

    def acted_on_by(self, player: Player, color: Color) -> "Table":
        """Take up a lone player's latest name. In a team, playing on ends any wish to resign."""
        if self.chouette:
            return self
        side = self.seats[color]
        now = side.playing_on() if isinstance(side, Team) else player
        return self if now == side else self.with_side(color, now)
