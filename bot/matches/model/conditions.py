"""What a match is played under: its terms, its time control, and what it counts for."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.backgammon.rules import Terms

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


class TimeControl(NamedTuple):
    """The time that players get, in seconds. A limit for each turn is a delay with no bank."""

    per_turn: int
    bank: int = 0
    """Each player's for the whole match. It runs once a turn's own time is used up."""

    @property
    def is_live(self) -> bool:
        """Whether the players are expected to sit at the board."""
        return self.bank > 0 or self.per_turn < HOUR

    @property
    def is_slow(self) -> bool:
        """Whether a player may go on holiday."""
        return self.per_turn >= 12 * HOUR


@dataclass(frozen=True, slots=True)
class Conditions:
    terms: Terms
    rated: bool = True
    """Counts for a leaderboard: the ratings in a match, and otherwise the points table."""
    hints: bool = False
    time: TimeControl | None = None
    refereed: bool = False
    """Others wait for the result, so the players can neither pause nor abort."""

    @property
    def forfeits_on_time(self) -> bool:
        """Running out of time loses at once, with no claim."""
        return self.time is not None and (self.refereed or self.time.bank > 0)


class Origin(NamedTuple):
    """What started a match, such as `Origin("tournament", 12)`."""

    kind: str = "challenge"
    id: int | None = None


CHOUETTE = Origin("chouette")
REAL_BOARD = Origin("real board")
"""A match of this origin has a result, and neither moves nor dice."""
