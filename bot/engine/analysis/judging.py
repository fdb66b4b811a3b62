"""Judges one action. A review is many of these, so that a live move never waits long."""

from typing import NamedTuple

from bot.engine.analysis.luck import opening_luck, roll_luck
from bot.engine.equity.chances import Chances
from bot.engine.equity.cube_action import Answer, answers, gain_by_doubling, right_answer
from bot.engine.equity.stakes import Stakes
from bot.engine.evaluator import Depth, Evaluator
from bot.engine.review import Choice
from bot.rules import (
    Action,
    Beaver,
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


class Decision(NamedTuple):
    made: Choice
    best: Choice
    loss: float


class Verdict(NamedTuple):
    color: Color
    decision: Decision | None = None
    """None when there was no real choice, so that it does not count towards PR."""
    luck: float = 0.0
    chance: float | None = None
    """After a move, `color`'s of winning the match, or outside one the game."""


def is_judged(before: Match, action: Action) -> bool:
    tie = before.game.phase is Phase.OPENING and isinstance(action, Roll) and action.dice.is_double
    return isinstance(action, Judged) and not tie


def judge(evaluator: Evaluator, before: Match, action: Judged, depth: Depth) -> Verdict:
    if isinstance(action, Roll):
        return _judge_roll(evaluator, before, action.dice, depth)
    if isinstance(action, Move):
        return _judge_move(evaluator, before, action, depth)
    # Doubles are few and their errors large, so each gets the deepest look allowed.
    if depth is Depth.SELECTIVE:
        depth = Depth.DEEP
    if isinstance(action, Double):
        return Verdict(before.game.turn, _doubling(evaluator, before, action, depth))
    return Verdict(before.game.turn.opponent, _answering(evaluator, before, action, depth))


def _judge_roll(evaluator: Evaluator, before: Match, dice: Dice, depth: Depth) -> Verdict:
    game = apply(before, Roll(dice)).game
    luck_of = opening_luck if before.game.phase is Phase.OPENING else roll_luck
    luck = luck_of(evaluator, game.position, Stakes.of(before, game.turn), dice)
    decision = _doubling(evaluator, before, None, depth) if before.may_double else None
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
        decision = Decision(move, Move(best.steps), best.equity - made.equity)
    return Verdict(game.turn, decision, chance=_chance(stakes, made.equity, made.chances))


def _chance(stakes: Stakes, equity: float, chances: Chances) -> float:
    return max(0.0, min(1.0, stakes.to_worth(equity) if stakes.away else chances.win))


def _doubling(
    evaluator: Evaluator, before: Match, made: Double | None, depth: Depth
) -> Decision | None:
    stakes = Stakes.of(before, before.game.turn)
    gain = gain_by_doubling(evaluator.judge_cube(before.game.position, stakes, depth), stakes)
    if made is None and (gain < -_OBVIOUS_NO_DOUBLE or abs(gain) < _ALL_THE_SAME):
        return None
    return Decision(made, Double() if gain > 0 else None, max(0.0, -gain if made else gain))


def _answering(evaluator: Evaluator, before: Match, made: Answer, depth: Depth) -> Decision:
    stakes = Stakes.of(before, before.game.turn)
    cube = evaluator.judge_cube(before.game.position, stakes, depth)
    left, best = answers(cube, stakes), right_answer(cube, stakes)
    return Decision(made, best, left[made] - left[best])
