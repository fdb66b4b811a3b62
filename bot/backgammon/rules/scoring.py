"""What a game is worth."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum

from bot.backgammon.rules.color import Color
from bot.backgammon.rules.position import BAR, HOME, OFF, Position, Side, rearmost


class Win(IntEnum):
    """The value is what the cube is multiplied by."""

    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


class Ending(StrEnum):
    BORNE_OFF = "borne off"
    DROPPED = "dropped"
    RESIGNED = "resigned"
    FORFEITED = "forfeited"
    TIMED_OUT = "timed out"


@dataclass(frozen=True, slots=True)
class GameResult:
    """How a game ended.

    `win` is what was scored, so a gammon that the Jacoby rule cancels is a single.
    """

    winner: Color
    points: int
    win: Win
    ending: Ending


def win_against(loser: Side) -> Win:
    """The kind of win if the game ended with the loser's checkers standing like this."""
    if loser[OFF]:
        return Win.SINGLE
    return Win.BACKGAMMON if rearmost(loser) >= BAR - HOME else Win.GAMMON


def worst_loss(position: Position) -> Win:
    """Return the worst loss that is still possible for the player who sees `position`."""
    if position.has_contact and not position.mine[OFF]:
        return Win.BACKGAMMON
    return win_against(position.mine)
