"""bgsage's neural networks, in this project's terms.

This calls the compiled module directly, which the exact version pin makes safe: the public
analyzer searches every legal play at full depth, starts threads, and reloads its weights for each
cube decision.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import bgbot_cpp as native  # type: ignore[import-not-found]
from bgsage.weights import bearoff_db_path, default_weights  # type: ignore[import-untyped]

from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.cube_action import CubeEquities
from bot.backgammon.engine.equity.cube_model import cubeful_worth
from bot.backgammon.engine.equity.match_equity import CubeUse
from bot.backgammon.engine.equity.stakes import Owner, Stakes
from bot.backgammon.engine.evaluator import TRIALS_IN_A_BATCH, Assessment
from bot.backgammon.rules import BAR, HOME, ROLLS, Position

Board = list[int]
"""Their bar, my points 1 to 24 with their checkers negative, and my bar."""

_TURNS_IN_A_TRIAL = 5

_OWNERS = {
    Owner.ME: native.CubeOwner.PLAYER,
    Owner.NOBODY: native.CubeOwner.CENTERED,
    Owner.THEM: native.CubeOwner.OPPONENT,
}


def board_of(position: Position) -> Board:
    mine, theirs = position
    return [theirs[BAR], *(mine[n] - theirs[BAR - n] for n in range(1, BAR)), mine[BAR]]


def game_plan(board: Board) -> str:
    """Return bgsage's word for the plan of the player on roll."""
    return str(native.classify_game_plan(board))


class Network:
    """Judges a board just after a play from `before`, for the player who made it."""

    def __init__(self) -> None:
        networks = native.create_strategy(*_weights())
        self._bearoffs = native.BearoffDB()
        if not self._bearoffs.load(bearoff_db_path()):
            raise OSError("bgsage's bearoff database did not load")
        self._strategy = native.BearoffStrategy(networks, self._bearoffs)

    def glance(self, boards: Sequence[Board], before: Board, stakes: Stakes) -> list[Assessment]:
        """Assess boards at one ply, which is without looking ahead."""
        all_chances = [self._chances(board, before) for board in boards]
        if not _knows_the_cube(stakes):
            return [Assessment(stakes.cubeful_equity(c), c) for c in all_chances]
        arguments = _arguments(stakes)
        judged = []
        for board, chances in zip(boards, all_chances, strict=True):
            life = native.cube_efficiency(chances, native.is_race(board), *native.pip_counts(board))
            judged.append(Assessment(native.cl2cf(chances, cube_x=life, **arguments), chances))
        return judged

    def best_boards(self, board: Board, stakes: Stakes) -> list[Board]:
        """Return the board after each roll's best play at one ply, unchanged if it is blocked."""
        asked = {"board": board, "cube_owner": _OWNERS[stakes.owner], **_arguments(stakes)}
        rolls = [{**asked, "die1": high, "die2": low} for high, low in ROLLS]
        replies = native.batch_checker_play(
            rolls, self._strategy, n_threads=1, jacoby=stakes.jacoby, beaver=stakes.beavers
        )
        return [reply["moves"][0]["board"] if reply["moves"] else board for reply in replies]

    def search(self, board: Board, before: Board, stakes: Stakes, plies: int) -> Assessment:
        """Assess a board at a depth of `plies`.

        Each ply beyond the first looks one more roll ahead, at ten times the cost or more.
        """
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

    def roll_out(self, board: Board, stakes: Stakes, seed: int) -> CubeEquities:
        """Roll out for the player about to roll. Each trial is played at one ply, then judged."""
        self._rollouts.set_seed(seed)
        reply = self._rollouts.cube_decision(board, beaver=False, **_arguments(stakes))
        chances = _possible(Chances(*reply["probs"]))
        if _knows_the_cube(stakes):
            return CubeEquities(reply["equity_nd"], reply["equity_dt"], chances)
        taken = stakes.to_equity(cubeful_worth(chances, stakes.doubled().payoffs))
        return CubeEquities(stakes.cubeful_equity(chances), taken, chances)

    @cached_property
    def _rollouts(self) -> Any:
        rollouts = native.create_rollout(
            *_weights(), n_trials=TRIALS_IN_A_BATCH, truncation_depth=_TURNS_IN_A_TRIAL
        )
        native.rollout_set_bearoff_db(rollouts, self._bearoffs)
        return rollouts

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


def _weights() -> tuple[Any, ...]:
    weights = default_weights()
    return weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list


def _possible(chances: Chances) -> Chances:
    """Clamp chances to what is possible.

    A rollout subtracts the luck of its dice, which can leave a chance just outside 0 to 1.
    """
    return Chances(*(min(1.0, max(0.0, chance)) for chance in chances))


def _knows_the_cube(stakes: Stakes) -> bool:
    """bgsage assumes a cube with no top value, and a Crawford game in every match."""
    if stakes.away is None:
        return stakes.cube * 8 <= stakes.top_cube
    usual = CubeUse.NO_CRAWFORD if min(stakes.away) == 1 else CubeUse.CRAWFORD
    return stakes.cube_use is usual and stakes.top_cube >= max(stakes.away)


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
