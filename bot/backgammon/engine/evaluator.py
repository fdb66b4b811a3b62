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
    """`steps` and `result` as in `legal_plays`; the rest is the mover's, once the play is made.

    So `equity` allows for the opponent doubling next. A play that ends the game has certain
    chances and the equity of that result, which under the Jacoby rule is a single.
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
        """Every legal play, highest equity first; none when the roll is blocked.

        Each play is compared with the first at one depth, so the difference is its cost. At
        `SELECTIVE` only the first and the one whose result is `played` need be judged as at `DEEP`.
        """

    def judge_cube(self, position: Position, stakes: Stakes, depth: Depth) -> CubeEquities:
        """Before the roll. Asked only when `stakes.may_double`."""

    def assess(self, position: Position, stakes: Stakes, depth: Depth) -> Assessment:
        """Before the roll, and before doubling if that is allowed and right."""

    def equity_by_roll(self, position: Position, stakes: Stakes) -> dict[Dice, float]:
        """For each of `ROLLS`, the quick equity of its best play, or of passing if it is blocked.

        Luck is the roll thrown against the average of these. A review asks on every turn.
        """

    def roll_out(self, position: Position, stakes: Stakes, seed: int) -> CubeEquities:
        """One batch of trials from before the roll. `take` means nothing if I may not double."""
