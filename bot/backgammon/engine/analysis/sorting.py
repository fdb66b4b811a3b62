"""Tells what kind of decision a player faced."""

from collections.abc import Sequence

from bot.backgammon.engine.analysis.grading import Grade
from bot.backgammon.engine.evaluator import Evaluator
from bot.backgammon.engine.kinds import DecisionKind
from bot.backgammon.rules import Beaver, Double, Drop, Match, Move, Position


def kind_of(evaluator: Evaluator, before: Match, decision: Grade) -> DecisionKind | None:
    made, best, _ = decision
    if isinstance(made, Move):
        return evaluator.game_plan(before.game.position)
    if best is None:
        return DecisionKind.WRONG_DOUBLE
    if isinstance(best, Double):
        return DecisionKind.MISSED_DOUBLE
    # A wrong beaver is too bold, like a wrong take. A missed one is too timid, like a wrong pass.
    is_too_bold = isinstance(best, Drop) or (isinstance(made, Beaver) and made != best)
    return DecisionKind.WRONG_TAKE if is_too_bold else DecisionKind.WRONG_PASS


def game_plans(evaluator: Evaluator, positions: Sequence[Position]) -> list[DecisionKind | None]:
    return [evaluator.game_plan(position) for position in positions]
