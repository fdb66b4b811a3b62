"""What the opponent and the coach need from whatever judges positions.

Every method takes a legal position of an unfinished game and `Stakes`, both seen by the player on
turn, and answers from that player's side. Equities are cubeful, assume best play by both from
there on, and are on the scale of the stakes passed in (see `Stakes`): in a match too, winning the
cube's present value is +1. Answers depend on nothing but the arguments.
"""

from enum import IntEnum
from typing import NamedTuple, Protocol

from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.cube_action import CubeEquities
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.kinds import DecisionKind
from bot.backgammon.rules import Dice, Position, Step

TRIALS_IN_A_BATCH = 36
"""One for each first roll."""


class Depth(IntEnum):
    """How hard to look. An exact evaluator may ignore it."""

    QUICK = 1  # a few milliseconds: the weaker levels, and tests
    SELECTIVE = 2  # deep only where that could change the best answer or find a mistake
    DEEP = 3  # hints


class Assessment(NamedTuple):
    equity: float
    chances: Chances


class RankedPlay(NamedTuple):
    """A legal play with its figures, which are the mover's once the play is made.

    So `equity` allows for the opponent doubling next. A play that ends the game has certain chances
    and the equity of that result, which under the Jacoby rule is a single.
    """

    steps: tuple[Step, ...]
    result: Position
    equity: float
    chances: Chances


class Evaluator(Protocol):
    def rank_plays(
        self,
        position: Position,
        dice: Dice,
        stakes: Stakes,
        depth: Depth,
        played: Position | None = None,
    ) -> list[RankedPlay]:
        """Return every legal play, highest equity first, or none when the roll is blocked.

        Each play is compared with the first at one depth, so the difference is its cost. At
        `SELECTIVE` only the first and the one whose result is `played` need be judged as at `DEEP`.
        """

    def judge_cube(self, position: Position, stakes: Stakes, depth: Depth) -> CubeEquities:
        """Return the equity of each cube action before the roll. It needs `stakes.may_double`."""

    def assess(self, position: Position, stakes: Stakes, depth: Depth) -> Assessment:
        """Assess the position before the roll, and before any right double."""

    def equity_by_roll(self, position: Position, stakes: Stakes) -> dict[Dice, float]:
        """Return the quick equity of each roll's best play, or of passing if it is blocked.

        Luck is the roll thrown against the average of these. A review asks on every turn.
        """

    def game_plan(self, position: Position) -> DecisionKind | None:
        """Return the kind of position, or None in a variant that has no such kinds."""

    def roll_out(self, position: Position, stakes: Stakes, seed: int) -> CubeEquities:
        """Play one batch of trials from before the roll. `take` is void if I may not double."""
