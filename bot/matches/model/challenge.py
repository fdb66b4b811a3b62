"""An offer to play. The match that comes of it takes over its number and its seed."""

from dataclasses import dataclass, replace

from bot.matches.model.conditions import DAY, MINUTE, Conditions, Origin
from bot.matches.model.place import Place
from bot.matches.model.seats import Player, Team, people_of
from bot.matches.model.seed import Seed
from bot.matches.model.status import Status

FROM_POSITION = Origin("position")
"""The origin of a match against the computer that began at a pasted position."""


@dataclass(frozen=True, slots=True)
class Challenge:
    id: int
    place: Place
    conditions: Conditions
    challenger: Player
    opponent: Player | None
    """None lets anyone accept."""
    seed: Seed
    expires_at: float
    status: Status = Status.OFFERED
    closed_by: int | None = None
    """The moderator who withdrew it."""
    revision: int = 1
    teams: tuple[Team, Team] | None = None
    """For a card that people join and nobody accepts. Its first member is the challenger."""
    origin: Origin = Origin()  # noqa: RUF009  (it is a tuple)

    @property
    def is_open(self) -> bool:
        return self.status is Status.OFFERED

    @property
    def alarm_at(self) -> float | None:
        return self.expires_at if self.is_open else None

    @property
    def people(self) -> tuple[Player, ...]:
        if self.teams:
            return people_of(self.teams[0]) + people_of(self.teams[1])
        return (self.challenger, self.opponent) if self.opponent else (self.challenger,)

    def involves(self, player_id: int) -> bool:
        return any(person.id == player_id for person in self.people)

    def with_teams(self, black: Team, white: Team) -> "Challenge":
        """Return the card with these teams, or withdrawn if no person is left in them."""
        if people := people_of(black) + people_of(white):
            return replace(self, teams=(black, white), challenger=people[0])
        return replace(self, status=Status.WITHDRAWN)

    def without(self, player_id: int) -> "Challenge":
        """Return it as it is once that person backs out, which ends a challenge between two."""
        if self.teams is None:
            return replace(self, status=Status.WITHDRAWN)
        return self.with_teams(*(team.without(player_id) for team in self.teams))


def lifetime(conditions: Conditions) -> int:
    """Return how long a challenge stays open.

    A fast game's is brief, or someone who accepts late could claim against a player long gone.
    """
    return min(DAY, max(10 * MINUTE, conditions.time.per_turn if conditions.time else DAY))
