"""The shipped player plays itself, and a full-precision solution prices every decision."""

import gc
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from bot.backgammon.engine import Chances, Level
from bot.backgammon.engine.equity.cube_action import CubeEquities, answers, gain_by_doubling
from bot.backgammon.engine.equity.cube_model import dead_worth
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.evaluator import Depth
from bot.backgammon.engine.hypergammon import HypergammonEvaluator
from bot.backgammon.engine.hypergammon.columns import CHANCES, column_for
from bot.backgammon.engine.hypergammon.placements import numbers, placements
from bot.backgammon.engine.opponent import choose
from bot.backgammon.rules import (
    BAR,
    HYPERGAMMON,
    OFF,
    Action,
    Dice,
    Double,
    Game,
    Match,
    Move,
    Phase,
    Position,
    Roll,
    Terms,
    apply,
    legal_plays,
    only_play,
    play_out,
    rearmost,
    win_against,
)

# As in the coach's PR, these do not count as decisions. Here any loss in them still counts.
ALL_THE_SAME = 0.001
OBVIOUS_NO_DOUBLE = 0.2


@dataclass
class Exact:
    """Reads equities straight from the solver's output, with no look-ahead or cube model."""

    values: NDArray[np.float32]
    column_of: Callable[[Stakes], int | None] = column_for

    def _row(self, position: Position) -> list[float]:
        number = numbers(HYPERGAMMON.checkers)
        return self.values[number[position.mine], number[position.theirs]].tolist()

    def _chances(self, position: Position) -> Chances:
        return Chances(*self._row(position)[CHANCES])

    def no_double(self, position: Position, stakes: Stakes) -> float:
        if (column := self.column_of(stakes)) is not None:
            return self._row(position)[column]
        return stakes.to_equity(dead_worth(self._chances(position), stakes.payoffs))

    def cube(self, position: Position, stakes: Stakes) -> CubeEquities:
        doubled = stakes.doubled()
        take = stakes.to_equity(doubled.to_worth(self.no_double(position, doubled)))
        return CubeEquities(self.no_double(position, stakes), take, self._chances(position))

    def after_play(self, result: Position, stakes: Stakes) -> float:
        if rearmost(result.mine) == OFF:
            return stakes.to_equity(stakes.worth(win_against(result.theirs)))
        position, theirs = result.flipped(), stakes.flipped()
        gain = gain_by_doubling(self.cube(position, theirs), theirs) if theirs.may_double else 0
        return -self.no_double(position, theirs) - max(gain, 0)


@dataclass
class Tally:
    loss: float = 0.0
    decisions: int = 0

    @property
    def pr(self) -> float:
        return 500 * self.loss / max(self.decisions, 1)


@dataclass
class Record:
    checkers: Tally = field(default_factory=Tally)
    cube: Tally = field(default_factory=Tally)
    seconds: list[float] = field(default_factory=list)

    def price(self, exact: Exact, match: Match, action: Action | None) -> None:
        game = match.game
        stakes = Stakes.of(match, game.turn)
        if isinstance(action, Move):
            plays = legal_plays(game.position, game.dice)
            equities = [exact.after_play(play.result, stakes) for play in plays]
            made = exact.after_play(play_out(game.position, game.dice, action.steps), stakes)
            self.checkers.loss += max(equities) - made
            self.checkers.decisions += max(equities) - min(equities) >= ALL_THE_SAME
        elif game.phase is Phase.DOUBLED:
            left = answers(exact.cube(game.position, stakes), stakes)
            self.cube.loss += left[action] - min(left.values())
            self.cube.decisions += 1
        else:
            gain = gain_by_doubling(exact.cube(game.position, stakes), stakes)
            doubled = isinstance(action, Double)
            self.cube.loss += max(0, -gain if doubled else gain)
            obvious = gain < -OBVIOUS_NO_DOUBLE or abs(gain) < ALL_THE_SAME
            self.cube.decisions += doubled or not obvious


def _any_position(chance: random.Random) -> Position:
    while True:
        position = Position(*chance.choices(placements(HYPERGAMMON.checkers)[1:], k=2))
        if not any(position.mine[point] and position.opposing(point) for point in range(1, BAR)):
            return position


def self_play(exact: Exact, terms: Terms, games: int, anywhere: bool = False) -> Record:
    """Each game is the first of its match. `anywhere` starts it from a random position."""
    evaluator, record, chance = HypergammonEvaluator(), Record(), random.Random(1)
    gc.freeze()  # as the engine's worker does, once it has loaded an evaluator
    for _ in range(games):
        match = Match.start(terms)
        if anywhere:
            match = replace(match, game=Game(_any_position(chance), phase=Phase.TO_ROLL))
        while (game := match.game).phase is not Phase.OVER:
            action: Action | None = None
            if game.dice and (steps := only_play(game.position, game.dice)) is not None:
                action = Move(steps)
            elif game.dice or game.phase is Phase.DOUBLED or match.may_double:
                started = time.process_time()
                action = choose(evaluator, match, Level.MASTER, Depth.DEEP, seed=0)
                record.seconds.append(time.process_time() - started)
                record.price(exact, match, action)
            match = apply(match, action or Roll(Dice(chance.randint(1, 6), chance.randint(1, 6))))
    return record
