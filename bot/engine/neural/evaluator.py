"""The evaluator for Backgammon and Nackgammon: decides where the networks' time is spent."""

from functools import lru_cache
from typing import NamedTuple

from bot.engine.equity.chances import Chances, share
from bot.engine.equity.stakes import Stakes
from bot.engine.evaluator import Assessment, CubeEquities, Depth, RankedPlay
from bot.engine.neural.network import Board, Network, board_of, boards_after
from bot.rules import OFF, ROLLS, Dice, Position, legal_plays, pip_count


class _Stage(NamedTuple):
    """Searches the first `most` plays, if they are within `window` of the best so far."""

    plies: int
    most: int
    window: float


_STAGES = {
    Depth.QUICK: (),
    Depth.SELECTIVE: (_Stage(2, 6, 0.12), _Stage(3, 3, 0.02)),
    Depth.DEEP: (_Stage(2, 8, 0.16), _Stage(3, 4, 0.05)),
}

# A cube decision is searched further when doubling and waiting are this close at a quick look.
_CLOSE_CUBE = {Depth.QUICK: 0.0, Depth.SELECTIVE: 0.08, Depth.DEEP: float("inf")}


class NeuralEvaluator:
    def __init__(self) -> None:
        self._network = Network()
        # A review asks about one position for the double, for its answer and for the luck.
        self._best_by_roll = lru_cache(maxsize=8)(self._find_best_by_roll)
        self._rolling = lru_cache(maxsize=8)(self._look_ahead)

    def rank_plays(
        self,
        position: Position,
        dice: Dice,
        stakes: Stakes,
        depth: Depth,
        played: Position | None = None,
    ) -> list[RankedPlay]:
        before = board_of(position)
        plays = legal_plays(position, dice)
        glances = self._network.glance([board_of(play.result) for play in plays], before, stakes)
        ranked = _ordered([RankedPlay(*p, *seen) for p, seen in zip(plays, glances, strict=True)])
        for stage in _STAGES[depth] if ranked else ():
            floor = ranked[0].equity - stage.window
            contenders = [
                play
                for place, play in enumerate(ranked)
                if (place < stage.most and play.equity >= floor) or play.result == played
            ]
            if len(contenders) == 1 and depth is not Depth.DEEP:
                break
            ranked = self._deepen(ranked, contenders, before, stakes, stage)
        return ranked

    def judge_cube(self, position: Position, stakes: Stakes, depth: Depth) -> CubeEquities:
        cube = self._cube(position, stakes, plies=2)
        if abs(cube.no_double - min(cube.take, cube.drop)) < _CLOSE_CUBE[depth]:
            return self._cube(position, stakes, plies=3)
        return cube

    def assess(self, position: Position, stakes: Stakes, depth: Depth) -> Assessment:
        if not stakes.may_double:
            return self._rolling(position, stakes, 3 if depth is Depth.DEEP else 2)
        cube = self.judge_cube(position, stakes, depth)
        return Assessment(max(cube.no_double, min(cube.take, cube.drop)), cube.chances)

    def equity_by_roll(self, position: Position, stakes: Stakes) -> dict[Dice, float]:
        best = self._best_by_roll(position, stakes)
        return {dice: assessment.equity for dice, (assessment, _) in best.items()}

    def _deepen(
        self,
        ranked: list[RankedPlay],
        contenders: list[RankedPlay],
        before: Board,
        stakes: Stakes,
        stage: _Stage,
    ) -> list[RankedPlay]:
        def search(play: RankedPlay) -> RankedPlay:
            deeper = self._network.search(board_of(play.result), before, stakes, stage.plies)
            return RankedPlay(play.steps, play.result, *deeper)

        searched = _ordered([search(play) for play in contenders])
        rest = [play for play in ranked if play not in contenders]
        # If the search lets the favourites down, the next plays may not lead unsearched.
        for _ in range(stage.most):
            if rest and rest[0].equity > searched[0].equity:
                searched = _ordered([*searched, search(rest.pop(0))])
        rest = [play._replace(equity=min(play.equity, searched[0].equity)) for play in rest]
        return sorted(searched + rest, key=lambda play: -play.equity)

    def _cube(self, position: Position, stakes: Stakes, plies: int) -> CubeEquities:
        waiting = self._rolling(position, stakes, plies)
        doubled = stakes.doubled()
        taken = doubled.to_worth(self._rolling(position, doubled, plies).equity)
        return CubeEquities(waiting.equity, stakes.to_equity(taken), waiting.chances)

    def _look_ahead(self, position: Position, stakes: Stakes, plies: int) -> Assessment:
        """The average over the rolls, with no double first."""
        before = board_of(position)
        equity, chances = 0.0, [0.0] * len(Chances._fields)
        for dice, (glance, board) in self._best_by_roll(position, stakes).items():
            after = self._network.search(board, before, stakes, plies - 1) if plies > 2 else glance
            equity += share(dice) * after.equity
            chances = [
                so_far + share(dice) * c for so_far, c in zip(chances, after.chances, strict=True)
            ]
        return Assessment(equity, Chances(*chances))

    def _find_best_by_roll(
        self, position: Position, stakes: Stakes
    ) -> dict[Dice, tuple[Assessment, Board]]:
        before = board_of(position)
        best = {}
        for dice in ROLLS:
            boards = boards_after(before, dice)
            best[dice] = max(zip(self._network.glance(boards, before, stakes), boards, strict=True))
        return best


def _ordered(plays: list[RankedPlay]) -> list[RankedPlay]:
    """When the game is as good as over equities tie, and the natural play should come first."""

    def merit(play: RankedPlay) -> tuple[float, ...]:
        points = sum(result * chance for result, chance in play.chances.outcomes().items())
        mine = play.result.mine
        return play.equity, round(points, 4), mine[OFF], -pip_count(mine)

    rounded = [play._replace(equity=round(play.equity, 4)) for play in plays]
    return sorted(rounded, key=merit, reverse=True)
