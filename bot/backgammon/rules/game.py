"""The state of one game."""

from dataclasses import dataclass
from enum import StrEnum

from bot.backgammon.rules.actions import Resign
from bot.backgammon.rules.color import Color
from bot.backgammon.rules.dice import Dice
from bot.backgammon.rules.position import Position
from bot.backgammon.rules.scoring import GameResult


class Phase(StrEnum):
    OPENING = "opening"  # waiting for the opening roll
    TO_ROLL = "to roll"  # `turn` rolls, or doubles where that is allowed
    DOUBLED = "doubled"  # `turn` has doubled and their opponent must answer
    TO_MOVE = "to move"  # `turn` has dice to play
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Cube:
    """The doubling cube. A double on offer does not count yet, and no owner means centred."""

    value: int = 1
    owner: Color | None = None


@dataclass(frozen=True, slots=True)
class Game:
    position: Position
    """As `turn` sees it."""
    turn: Color = Color.BLACK
    phase: Phase = Phase.OPENING
    dice: Dice | None = None
    cube: Cube = Cube()
    crawford: bool = False
    moves: int = 0
    resignation: Resign | None = None
    """An offer waiting for its answer. Play stands still meanwhile."""
    refused: tuple[Resign, ...] = ()
    """Offers turned down since the last move, which cannot be repeated to stall the game."""
    result: GameResult | None = None
    starter: Color | None = None
    """Before the opening roll: who makes it alone. None if the players throw one die each."""

    def seen_by(self, color: Color) -> Position:
        return self.position if color is self.turn else self.position.flipped()

    @property
    def to_act(self) -> Color | None:
        """Who the game is waiting for; nobody before the opening roll or after the end."""
        if self.phase in (Phase.OPENING, Phase.OVER):
            return None
        if self.resignation:
            return self.resignation.color.opponent
        return self.turn.opponent if self.phase is Phase.DOUBLED else self.turn
