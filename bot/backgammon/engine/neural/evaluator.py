"""The evaluator for Backgammon and Nackgammon: decides where the networks' time is spent."""

from functools import lru_cache
from statistics import fmean

from bot.backgammon.engine.equity.chances import Chances, share
from bot.backgammon.engine.equity.cube_action import CubeEquities, gain_by_doubling
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.evaluator import Assessment, Depth, RankedPlay
from bot.backgammon.engine.kinds import DecisionKind
from bot.backgammon.engine.neural.network import Board, Network, board_of, game_plan
from bot.backgammon.engine.neural.ranking import rank_plays
from bot.backgammon.rules import ROLLS, Dice, Position

# How near a double must come to being right, at two plies, to be searched to three.
_NEAR_DOUBLE = {Depth.QUICK: float("-inf"), Depth.SELECTIVE: 0.01, Depth.DEEP: float("inf")}
_SHARES = [share(dice) for dice in ROLLS]


class NeuralEvaluator:
    def __init__(self) -> None:
        self._network = Network()
        # A review asks about one position for the double, for its answer and for the luck.
        self._best_boards = lru_cache(maxsize=8)(self._find_best_boards)
        self._glances = lru_cache(maxsize=8)(self._glance_at_each_roll)
        self._rolling = lru_cache(maxsize=8)(self._look_ahead)

    def rank_plays(
        self,
        position: Position,
        dice: Dice,
        stakes: Stakes,
        depth: Depth,
        played: Position | None = None,
    ) -> list[RankedPlay]:
        return rank_plays(self._network, position, dice, stakes, depth, played)

    def judge_cube(self, position: Position, stakes: Stakes, depth: Depth) -> CubeEquities:
        cube = self._cube(position, stakes, plies=2)
        if -gain_by_doubling(cube, stakes) < _NEAR_DOUBLE[depth]:
            return self._cube(position, stakes, plies=3)
        return cube

    def assess(self, position: Position, stakes: Stakes, depth: Depth) -> Assessment:
        if not stakes.may_double:
            return self._rolling(position, stakes, stakes, 3 if depth is Depth.DEEP else 2)
        cube = self.judge_cube(position, stakes, depth)
        return Assessment(max(cube.no_double, min(cube.take, cube.drop)), cube.chances)

    def equity_by_roll(self, position: Position, stakes: Stakes) -> dict[Dice, float]:
        after = self._glances(position, stakes, stakes)
        return {dice: equity for dice, (equity, _) in zip(ROLLS, after, strict=True)}

    def game_plan(self, position: Position) -> DecisionKind:
        return DecisionKind(game_plan(board_of(position)))

    def roll_out(self, position: Position, stakes: Stakes, seed: int) -> CubeEquities:
        return self._network.roll_out(board_of(position), stakes, seed)

    def _cube(self, position: Position, stakes: Stakes, plies: int) -> CubeEquities:
        waiting, doubled = self._rolling(position, stakes, stakes, plies), stakes.doubled()
        # A double seldom changes how a roll is played, so a quick look keeps the same plays.
        taken = self._rolling(position, doubled if plies > 2 else stakes, doubled, plies)
        take = stakes.to_equity(doubled.to_worth(taken.equity))
        return CubeEquities(waiting.equity, take, waiting.chances)

    def _look_ahead(
        self, position: Position, played_for: Stakes, stakes: Stakes, plies: int
    ) -> Assessment:
        """The average over the rolls, with no double first."""
        if plies > 2:
            before, boards = board_of(position), self._best_boards(position, played_for)
            after = [self._network.search(board, before, stakes, plies - 1) for board in boards]
        else:
            after = self._glances(position, played_for, stakes)
        figures = zip(*((equity, *chances) for equity, chances in after), strict=True)
        equity, *chances = (fmean(figure, _SHARES) for figure in figures)
        return Assessment(equity, Chances(*chances))

    def _glance_at_each_roll(
        self, position: Position, played_for: Stakes, stakes: Stakes
    ) -> list[Assessment]:
        boards = self._best_boards(position, played_for)
        return self._network.glance(boards, board_of(position), stakes)

    def _find_best_boards(self, position: Position, stakes: Stakes) -> list[Board]:
        return self._network.best_boards(board_of(position), stakes)
