"""Answers the engine's questions from the solution, looking one roll ahead where it matters."""

import numpy as np

from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.cube_action import CubeEquities
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.evaluator import Assessment, Depth, RankedPlay
from bot.backgammon.engine.hypergammon.equity import before_double, with_cube_action
from bot.backgammon.engine.hypergammon.lookahead import Lookahead, Played
from bot.backgammon.engine.hypergammon.solution import Solution, shipped
from bot.backgammon.engine.hypergammon.table import ROUNDING
from bot.backgammon.rules import OFF, ROLLS, Dice, Position, legal_plays, pip_count

# Which plays get the look-ahead: the leaders, while rounding could still reorder them.
CLOSE = 2 * ROUNDING
MOST_LOOKS = 4


def _merit(play: RankedPlay) -> tuple[float, int, int]:
    """Return a play's sort key. When equities tie, it prefers getting on with bearing off."""
    return play.equity, play.result.mine[OFF], -pip_count(play.result.mine)


class HypergammonEvaluator:
    def __init__(self, solution: Solution | None = None) -> None:
        self._solution = solution or shipped()

    def rank_plays(
        self,
        position: Position,
        dice: Dice,
        stakes: Stakes,
        depth: Depth,
        played: Position | None = None,
    ) -> list[RankedPlay]:
        plays = legal_plays(position, dice)
        if not plays:
            return []
        results = [play.result for play in plays]
        after = Played(self._solution, results)
        equities, chances = after.equities(stakes), after.chances()
        if depth > Depth.QUICK:
            leaders = np.argsort(-equities, kind="stable")[:MOST_LOOKS]
            close = {results[n] for n in leaders if equities[n] > equities.max() - CLOSE}
            for n, result in enumerate(results):
                if result in close and not after.won[n]:
                    reply = self.assess(result.flipped(), stakes.flipped(), depth)
                    equities[n], chances[n] = -reply.equity, reply.chances.flipped()
        ranked = [
            RankedPlay(play.steps, play.result, round(float(equity), 9), Chances(*row.tolist()))
            for play, equity, row in zip(plays, equities, chances, strict=True)
        ]
        return sorted(ranked, key=_merit, reverse=True)

    def judge_cube(self, position: Position, stakes: Stakes, depth: Depth) -> CubeEquities:
        ahead = Lookahead(self._solution, position)
        take = before_double(ahead.equity(stakes.doubled()), stakes)
        return CubeEquities(float(ahead.equity(stakes)), float(take), ahead.chances())

    def assess(self, position: Position, stakes: Stakes, depth: Depth) -> Assessment:
        if stakes.may_double:
            cube = self.judge_cube(position, stakes, depth)
            equity = with_cube_action(np.array(cube.no_double), np.array(cube.take), stakes)
            return Assessment(float(equity), cube.chances)
        ahead = Lookahead(self._solution, position)
        return Assessment(float(ahead.equity(stakes)), ahead.chances())

    def game_plan(self, position: Position) -> None:
        """Three checkers build no prime and hold no anchor, so their positions are not sorted."""

    def roll_out(self, position: Position, stakes: Stakes, seed: int) -> CubeEquities:
        """Trials would only add noise to the solution."""
        return self.judge_cube(position, stakes, Depth.DEEP)

    def equity_by_roll(self, position: Position, stakes: Stakes) -> dict[Dice, float]:
        equities = Lookahead(self._solution, position).by_roll(stakes)
        return dict(zip(ROLLS, equities.tolist(), strict=True))
