"""Advice for whoever is to act."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.cube_action import (
    Answer,
    CubeEquities,
    answers,
    right_answer,
    right_double,
)
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.evaluator import Assessment, Depth, Evaluator, RankedPlay
from bot.backgammon.rules import Accept, Beaver, Double, Match, Phase, Refuse

# Nobody plays on for a gammon less likely than this, and the networks cannot see one so small.
_NOT_WORTH_PLAYING_ON = 0.002


class CubeAdvice(NamedTuple):
    """Equities and chances are the doubler's, whichever side is to act."""

    action: Double | Answer | None
    """None is no double."""
    answer: Answer
    """The right one, should there be a double."""
    no_double: float
    take: float
    drop: float
    chances: Chances
    beaver: float | None = None
    """None where the rules allow no beaver."""


class ResignationAdvice(NamedTuple):
    """Advice for the player who must answer an offer to resign."""

    action: Accept | Refuse
    accept: float
    play_on: float


@dataclass(frozen=True, slots=True)
class Hint:
    """The engine's advice on one decision. It is empty for a blocked roll, or with no double."""

    chances: Chances
    """Of the player to act."""
    plays: tuple[RankedPlay, ...] = ()
    cube: CubeAdvice | None = None
    resignation: ResignationAdvice | None = None
    trials: int = 0
    """Of each play or of the cube, when the figures come from a rollout."""


def advise(evaluator: Evaluator, match: Match, depth: Depth) -> Hint:
    game = match.game
    stakes = Stakes.of(match, game.turn)
    if game.resignation:
        equity, chances = _outlook(evaluator, match, depth)
        if game.resignation.color is game.turn:
            equity, chances, stakes = -equity, chances.flipped(), stakes.flipped()
        offered = stakes.to_equity(stakes.worth(game.resignation.win))
        reply = Accept() if offered >= equity - _NOT_WORTH_PLAYING_ON else Refuse()
        return Hint(chances, resignation=ResignationAdvice(reply, offered, equity))
    if game.phase is Phase.DOUBLED or match.may_double:
        return cube_hint(match, evaluator.judge_cube(game.position, stakes, depth))
    if game.dice and (plays := evaluator.rank_plays(game.position, game.dice, stakes, depth)):
        return Hint(plays[0].chances, tuple(plays))
    return Hint(_outlook(evaluator, match, depth).chances)


def cube_hint(match: Match, cube: CubeEquities, trials: int = 0) -> Hint:
    stakes, doubled = Stakes.of(match, match.game.turn), match.game.phase is Phase.DOUBLED
    answer, beaver = right_answer(cube, stakes), answers(cube, stakes).get(Beaver())
    action = answer if doubled else right_double(cube, stakes)
    advice = CubeAdvice(action, answer, cube.no_double, cube.take, cube.drop, cube.chances, beaver)
    return Hint(cube.chances.flipped() if doubled else cube.chances, cube=advice, trials=trials)


def _outlook(evaluator: Evaluator, match: Match, depth: Depth) -> Assessment:
    """Assess the position for the player on turn, with the dice if they are already rolled."""
    game = match.game
    stakes = Stakes.of(match, game.turn)
    if game.dice is None:
        return evaluator.assess(game.position, stakes, depth)
    if plays := evaluator.rank_plays(game.position, game.dice, stakes, depth):
        return Assessment(plays[0].equity, plays[0].chances)
    theirs = evaluator.assess(game.position.flipped(), stakes.flipped(), depth)
    return Assessment(-theirs.equity, theirs.chances.flipped())
