"""The computer's choices. The weaker levels misjudge equities a little, as people do."""

from random import Random
from typing import NamedTuple

from bot.backgammon.engine.analysis.hint import advise
from bot.backgammon.engine.equity.cube_action import right_answer, right_double
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.evaluator import Depth, Evaluator, RankedPlay
from bot.backgammon.rules import HYPERGAMMON, Action, Level, Match, Move, Phase, Position


class _Blur(NamedTuple):
    """How far a level's idea of an equity strays, and the most it will knowingly give away."""

    spread: float
    limit: float

    def error(self, random: Random) -> float:
        return random.gauss(0, self.spread)


# Fitted to PR 20, 12 and 6, which `benchmarks.engine` checks. Hypergammon has fewer plays to
# confuse and no network error underneath, so it takes more blur.
_BLUR = {
    Level.BEGINNER: _Blur(0.18, 0.30),
    Level.INTERMEDIATE: _Blur(0.105, 0.24),
    Level.ADVANCED: _Blur(0.048, 0.14),
}
_HYPERGAMMON_BLUR = {
    Level.BEGINNER: _Blur(0.24, 0.40),
    Level.INTERMEDIATE: _Blur(0.13, 0.30),
    Level.ADVANCED: _Blur(0.07, 0.20),
}

_PLAYS_CONSIDERED = 6
_DECIDED = 0.02


def choose(
    evaluator: Evaluator, match: Match, level: Level, depth: Depth, seed: int
) -> Action | None:
    """Choose an action for `match.to_act`.

    `depth` is the top level's, and `seed` is unrelated to the dice.
    """
    game = match.game
    if game.resignation:
        advice = advise(evaluator, match, depth).resignation
        assert advice is not None
        return advice.action
    blur = (_HYPERGAMMON_BLUR if match.terms.variant == HYPERGAMMON else _BLUR).get(level)
    if blur:
        depth = Depth.QUICK
    stakes, random = Stakes.of(match, game.turn), Random(seed)
    if game.dice:
        plays = evaluator.rank_plays(game.position, game.dice, stakes, min(depth, Depth.SELECTIVE))
        return Move(_pick(game.position, plays, blur, random).steps if plays else ())
    doubled = game.phase is Phase.DOUBLED
    # Most turns are nowhere near a double, and only those that are get the deep look.
    cube = evaluator.judge_cube(
        game.position, stakes, depth if doubled else min(depth, Depth.SELECTIVE)
    )
    if blur:
        error = max(-blur.limit, min(blur.limit, blur.error(random)))
        cube = cube._replace(take=cube.take + error)
    return right_answer(cube, stakes) if doubled else right_double(cube, stakes)


def _pick(
    position: Position, plays: list[RankedPlay], blur: _Blur | None, random: Random
) -> RankedPlay:
    best = plays[0]
    # In a race or a decided game all plays are close, and blur would pick ones nobody would make.
    routine = not position.has_contact or not _DECIDED < best.chances.win < 1 - _DECIDED
    if blur is None or routine:
        return best
    plausible = [p for p in plays[:_PLAYS_CONSIDERED] if best.equity - p.equity <= blur.limit]
    return max(plausible, key=lambda play: play.equity + blur.error(random))
