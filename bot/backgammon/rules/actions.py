"""Everything that can happen in a match. A match is its terms plus a log of these."""

from dataclasses import dataclass

from bot.backgammon.rules.color import Color
from bot.backgammon.rules.dice import Dice
from bot.backgammon.rules.position import Step
from bot.backgammon.rules.scoring import Win


@dataclass(frozen=True, slots=True)
class Roll:
    """A throw of the dice. One opens each game, with a die for each player, again after a tie."""

    dice: Dice


@dataclass(frozen=True, slots=True)
class Move:
    """A whole turn's play. It has no steps if the roll was blocked."""

    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Double:
    pass


@dataclass(frozen=True, slots=True)
class Take:
    pass


@dataclass(frozen=True, slots=True)
class Drop:
    pass


@dataclass(frozen=True, slots=True)
class Beaver:
    pass


@dataclass(frozen=True, slots=True)
class Resign:
    """`color` offers this game. It ends at once if they could lose no more than that."""

    color: Color
    win: Win


@dataclass(frozen=True, slots=True)
class Accept:
    """Takes the resignation on offer."""


@dataclass(frozen=True, slots=True)
class Refuse:
    """Turns down the resignation on offer."""


@dataclass(frozen=True, slots=True)
class Forfeit:
    """`color` gives up the whole match, or outside one the most this game could cost them."""

    color: Color
    on_time: bool = False


@dataclass(frozen=True, slots=True)
class Stop:
    """Makes this game the last of an open session, or `at_once` drops it and ends the session."""

    color: Color | None
    """Who asked. None when a session that nobody plays on expires, which is always at once."""
    at_once: bool = False


Action = Roll | Move | Double | Take | Drop | Beaver | Resign | Accept | Refuse | Forfeit | Stop
