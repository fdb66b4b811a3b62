"""Who plays: a person, or the computer."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from bot.backgammon.rules import Level
from bot.runtime.i18n import _


class Player(NamedTuple):
    id: int
    name: str

    @property
    def is_erased(self) -> bool:
        """A stand-in for someone who erased their data."""
        return self.id < 0


COMPUTER = Player(0, "Computer")
"""The computer in the records, whatever its level."""
ANONYMOUS = "Anonymous"


@dataclass(frozen=True, slots=True)
class Computer:
    level: Level
    id: ClassVar[int] = COMPUTER.id
    name: ClassVar[str] = COMPUTER.name


Seat = Player | Computer


def name_of(seat: Seat) -> str:
    if seat.id == COMPUTER.id:
        return _("Computer")
    # Translators: stands in for the name of a player who erased their data.
    return _("Anonymous") if seat.id < 0 else seat.name
