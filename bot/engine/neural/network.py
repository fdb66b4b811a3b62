"""bgsage's neural networks, in this project's terms.

This calls the compiled module directly, which the exact version pin makes safe: the public
analyzer searches every legal play at full depth, starts threads, and reloads its weights for each
cube decision.
"""

from collections.abc import Sequence
from typing import Any

import bgbot_cpp as native  # type: ignore[import-not-found]
from bgsage.weights import bearoff_db_path, default_weights  # type: ignore[import-untyped]

from bot.engine.equity.chances import Chances
from bot.engine.equity.match_equity import Table
from bot.engine.equity.stakes import Owner, Stakes
from bot.engine.evaluator import Assessment
from bot.rules import BAR, HOME, Dice, Position

Board = list[int]
"""Their bar, my points 1 to 24 with their checkers negative, and my bar."""

_OWNERS = {
    Owner.ME: native.CubeOwner.PLAYER,
    Owner.NOBODY: native.CubeOwner.CENTERED,
    Owner.THEM: native.CubeOwner.OPPONENT,
}


def board_of(position: Position) -> Board:
    mine, theirs = position
    return [theirs[BAR], *(mine[n] - theirs[BAR - n] for n in range(1, BAR)), mine[BAR]]


def boards_after(board: Board, dice: Dice) -> list[Board]:
    """Each legal play, or the board unchanged. Far quicker than the rules, but with no steps."""
    return native.possible_moves(board, *dice) or [board]


class Network:
    """Judges a board just after a play from `before`, for the player who made it."""

    def __init__(self) -> None:
        weights = default_weights()
        networks = native.create_strategy(
            weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list
        )
        self._bearoffs = native.BearoffDB()
        if not self._bearoffs.load(bearoff_db_path()):
            raise OSError("bgsage's bearoff database did not load")
        self._strategy = native.BearoffStrategy(networks, self._bearoffs)

    def glance(self, boards: Sequence[Board], before: Board, stakes: Stakes) -> list[Assessment]:
        """One ply: no look-ahead."""
        all_chances = [self._chances(board, before) for board in boards]
        if not _knows_the_cube(stakes):
            return [Assessment(stakes.cubeful_equity(c), c) for c in all_chances]
        arguments = _arguments(stakes)
        judged = []
        for board, chances in zip(boards, all_chances, strict=True):
            life = native.cube_efficiency(chances, native.is_race(board), *native.pip_counts(board))
            judged.append(Assessment(native.cl2cf(chances, cube_x=life, **arguments), chances))
        return judged

    def search(self, board: Board, before: Board, stakes: Stakes, plies: int) -> Assessment:
        """Each ply beyond the first looks one more roll ahead, at ten times the cost or more."""
        reply = native.cubeful_probs_and_equity_nply(
            native.flip_board(board),
            strategy=self._strategy,
            n_plies=plies,
            n_threads=1,
            beaver=stakes.beavers,
            bearoff_db=self._bearoffs,
            root_board=before,
            **_arguments(stakes.flipped()),
        )
        chances = Chances(*reply["probs"]).flipped()
        equity = -reply["equity"] if _knows_the_cube(stakes) else stakes.cubeful_equity(chances)
        return Assessment(equity, chances)

    def _chances(self, board: Board, before: Board) -> Chances:
        chances = Chances(*self._strategy.evaluate_board(board, before)["probs"])
        if not native.is_race(board):
            return chances
        # In lopsided races the network sees backgammons against a side that has already escaped.
        if not board[0] and min(board[1 : HOME + 1]) >= 0:
            chances = chances._replace(backgammon=0.0)
        if max(board[BAR - HOME :]) <= 0:
            chances = chances._replace(lose_backgammon=0.0)
        return chances


def _knows_the_cube(stakes: Stakes) -> bool:
    """bgsage assumes a cube with no top value, and a Crawford game in every match."""
    if stakes.away is None:
        return stakes.cube * 8 <= stakes.top_cube
    usual = Table.NO_CRAWFORD if min(stakes.away) == 1 else Table.CRAWFORD
    return stakes.table is usual and stakes.top_cube >= max(stakes.away)


def _arguments(stakes: Stakes) -> dict[str, Any]:
    mine, theirs = stakes.away or (0, 0)
    return {
        "owner": _OWNERS[stakes.owner],
        "cube_value": stakes.cube,
        "away1": mine,
        "away2": theirs,
        "is_crawford": stakes.crawford,
        "jacoby": stakes.jacoby,
    }
