"""A deeper look: plays a decision out a few turns, many times over, in short batches."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from bot.backgammon.engine.analysis.grading import find_play
from bot.backgammon.engine.analysis.hint import Hint, cube_hint
from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.cube_action import CubeEquities, gain_by_doubling
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.evaluator import TRIALS_IN_A_BATCH, Depth, Evaluator, RankedPlay
from bot.backgammon.rules import HYPERGAMMON, OFF, Choice, Match, Move, Position, rearmost

_BATCHES = 6
_PLAYS = 3

Batch = tuple[Position, int]
"""A position before its roll, and the seed of the dice. Every play meets the same dice."""


def can_roll_out(match: Match, hint: Hint) -> bool:
    """Hypergammon is solved, and a game that the best play ends has nothing left to play."""
    if match.terms.variant == HYPERGAMMON:
        return False
    return bool(hint.cube) or (len(hint.plays) > 1 and not _ends_the_game(hint.plays[0]))


def batches(
    match: Match, hint: Hint, made: Choice, depth: Depth
) -> dict[Batch, tuple[Position, Stakes, int]]:
    """The arguments of `roll_out` for each."""
    stakes, positions = Stakes.of(match, match.game.turn), [match.game.position]
    if hint.plays:
        own = [find_play(match, hint, made)] if isinstance(made, Move) else []
        stakes = stakes.flipped()
        positions = [play.result.flipped() for play in (*hint.plays[:_PLAYS], *own)]
    seeds = range(1, 1 + (1 if depth is Depth.QUICK else _BATCHES))
    return {(position, seed): (position, stakes, seed) for seed in seeds for position in positions}


def roll_out(evaluator: Evaluator, position: Position, stakes: Stakes, seed: int) -> CubeEquities:
    return evaluator.roll_out(position, stakes, seed)


def averaged(match: Match, hint: Hint, results: Mapping[Batch, CubeEquities]) -> Hint:
    """Return `hint` with the rollout's figures, and only the plays that were rolled out."""
    by_position: dict[Position, list[CubeEquities]] = {}
    for (position, _), result in results.items():
        by_position.setdefault(position, []).append(result)
    trials = TRIALS_IN_A_BATCH * len(results) // len(by_position)
    if hint.cube:
        return cube_hint(match, _mean(by_position[match.game.position]), trials)
    theirs = Stakes.of(match, match.game.turn.opponent)
    plays = [
        _after(play, _mean(replies), theirs)
        for play in hint.plays
        if (replies := by_position.get(play.result.flipped()))
    ]
    plays.sort(key=lambda play: -play.equity)
    return Hint(plays[0].chances, tuple(plays), trials=trials)


def _ends_the_game(play: RankedPlay) -> bool:
    return rearmost(play.result.mine) == OFF


def _mean(results: Sequence[CubeEquities]) -> CubeEquities:
    no_double, take, chances, _ = zip(*results, strict=True)
    mean_chances = Chances(*map(fmean, zip(*chances, strict=True)))
    return CubeEquities(fmean(no_double), fmean(take), mean_chances)


def _after(play: RankedPlay, reply: CubeEquities, theirs: Stakes) -> RankedPlay:
    gain = max(0.0, gain_by_doubling(reply, theirs)) if theirs.may_double else 0.0
    return play._replace(equity=round(-reply.no_double - gain, 4), chances=reply.chances.flipped())
