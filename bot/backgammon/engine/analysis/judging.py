"""Judges one action. A review is many of these, which can be made as the match is played."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.backgammon.engine.analysis.grading import Grade, grade
from bot.backgammon.engine.analysis.hint import advise, cube_hint
from bot.backgammon.engine.analysis.luck import opening_luck, roll_luck
from bot.backgammon.engine.analysis.sorting import kind_of
from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.cube_action import gain_by_doubling
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.evaluator import Depth, Evaluator
from bot.backgammon.engine.kinds import DecisionKind
from bot.backgammon.rules import (
    Action,
    Beaver,
    Choice,
    Color,
    Dice,
    Double,
    Drop,
    Match,
    Move,
    Phase,
    Roll,
    Take,
    apply,
    play_out,
)

Judged = Roll | Move | Double | Take | Drop | Beaver

_ALL_THE_SAME = 0.001
_OBVIOUS_NO_DOUBLE = 0.2


class Verdict(NamedTuple):
    color: Color
    decision: Grade | None = None
    """None when there was no real choice, so that it does not count towards PR."""
    luck: float = 0.0
    chance: float | None = None
    """After a move, `color`'s of winning the match, or outside one the game."""
    kind: DecisionKind | None = None


def is_judged(before: Match, action: Action) -> bool:
    if isinstance(action, Roll) and before.game.phase is Phase.OPENING:
        # A throw that ties, or only decides who starts, leaves no dice to play.
        return apply(before, action).game.dice is not None
    return isinstance(action, Judged)


def judge(evaluator: Evaluator, before: Match, action: Judged, depth: Depth) -> Verdict:
    verdict = _judge(evaluator, before, action, depth)
    if verdict.decision is None:
        return verdict
    return verdict._replace(kind=kind_of(evaluator, before, verdict.decision))


def judge_choice(evaluator: Evaluator, before: Match, made: Choice, depth: Depth) -> Grade | None:
    """Grade a choice as a review will. Return None if it does not count towards PR."""
    if made is None:
        return _not_doubling(evaluator, before, depth)
    return _judge(evaluator, before, made, depth).decision


def _judge(evaluator: Evaluator, before: Match, action: Judged, depth: Depth) -> Verdict:
    if isinstance(action, Roll):
        return _judge_roll(evaluator, before, action.dice, depth)
    if isinstance(action, Move):
        return _judge_move(evaluator, before, action, depth)
    # Doubles are few and their errors large, so each gets the deepest look allowed.
    if depth is Depth.SELECTIVE:
        depth = Depth.DEEP
    assert before.to_act is not None
    return Verdict(before.to_act, grade(before, advise(evaluator, before, depth), action))


def judge_each(
    evaluator: Evaluator, actions: Mapping[int, tuple[Match, Judged]], depth: Depth
) -> dict[int, Verdict]:
    return {place: judge(evaluator, *action, depth) for place, action in actions.items()}


def _judge_roll(evaluator: Evaluator, before: Match, dice: Dice, depth: Depth) -> Verdict:
    game = apply(before, Roll(dice)).game
    thrown_for = before.game.phase is Phase.OPENING and before.game.starter is None
    luck_of = opening_luck if thrown_for else roll_luck
    luck = luck_of(evaluator, game.position, Stakes.of(before, game.turn), dice)
    decision = _not_doubling(evaluator, before, depth) if before.may_double else None
    return Verdict(game.turn, decision, luck)


def _judge_move(evaluator: Evaluator, before: Match, move: Move, depth: Depth) -> Verdict:
    game = before.game
    assert game.dice is not None
    stakes = Stakes.of(before, game.turn)
    result = play_out(game.position, game.dice, move.steps)
    plays = evaluator.rank_plays(game.position, game.dice, stakes, depth, result)
    if not plays:
        equity, chances = evaluator.assess(result.flipped(), stakes.flipped(), Depth.QUICK)
        return Verdict(game.turn, chance=_chance(stakes, -equity, chances.flipped()))
    best, made = plays[0], next(play for play in plays if play.result == result)
    decision = None
    if best.equity - plays[-1].equity >= _ALL_THE_SAME:
        decision = Grade(move, Move(best.steps), best.equity - made.equity)
    return Verdict(game.turn, decision, chance=_chance(stakes, made.equity, made.chances))


def _chance(stakes: Stakes, equity: float, chances: Chances) -> float:
    return max(0.0, min(1.0, stakes.to_worth(equity) if stakes.away else chances.win))


def _not_doubling(evaluator: Evaluator, before: Match, depth: Depth) -> Grade | None:
    stakes = Stakes.of(before, before.game.turn)
    cube = evaluator.judge_cube(before.game.position, stakes, depth)
    gain = gain_by_doubling(cube, stakes)
    if gain < -_OBVIOUS_NO_DOUBLE or abs(gain) < _ALL_THE_SAME:
        return None
    return grade(before, cube_hint(before, cube), None)
