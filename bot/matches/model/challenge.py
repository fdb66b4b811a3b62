"""An offer to play. The match that comes of it takes over its number and its seed."""

from dataclasses import dataclass

from bot.matches.model.conditions import DAY, MINUTE, Conditions
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.matches.model.seed import Seed
from bot.matches.model.status import Status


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

    @property
    def is_open(self) -> bool:
        return self.status is Status.OFFERED

    @property
    def alarm_at(self) -> float | None:
        return self.expires_at if self.is_open else None

    def involves(self, player_id: int) -> bool:
        return any(p and p.id == player_id for p in (self.challenger, self.opponent))


def lifetime(conditions: Conditions) -> int:
    """A fast game's challenge is brief, or a late taker could claim against someone long gone."""
    return min(DAY, max(10 * MINUTE, conditions.time.per_turn if conditions.time else DAY))
