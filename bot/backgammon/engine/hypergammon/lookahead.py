"""Judges a position by the best play of each roll, which averages away most of the rounding."""

from collections.abc import Sequence

import numpy as np

from bot.backgammon.engine.equity.chances import Chances
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.hypergammon.columns import CHANCES, Values, turned
from bot.backgammon.engine.hypergammon.equity import cubeless, on_roll
from bot.backgammon.engine.hypergammon.solution import Solution
from bot.backgammon.rules import OFF, ROLLS, Position, legal_plays, rearmost, win_against

WAYS = np.array([1 if dice.is_double else 2 for dice in ROLLS])


class Played:
    """Positions after my play, looked up together and judged from my side."""

    def __init__(self, solution: Solution, results: Sequence[Position]) -> None:
        self.won = np.array([rearmost(result.mine) == OFF for result in results])
        self._theirs = solution.look_up([result.flipped() for result in results])
        for n in np.flatnonzero(self.won).tolist():
            self._theirs[n, CHANCES] = Chances.certain(win_against(results[n].theirs)).flipped()

    def equities(self, stakes: Stakes) -> Values:
        theirs = stakes.flipped()
        over = cubeless(self._theirs, theirs)
        return -np.where(self.won, over, on_roll(self._theirs, theirs))

    def chances(self) -> Values:
        return turned(self._theirs)[:, CHANCES]


class Lookahead:
    def __init__(self, solution: Solution, position: Position) -> None:
        results: list[Position] = []
        self._starts = []
        for dice in ROLLS:
            self._starts.append(len(results))
            results += [play.result for play in legal_plays(position, dice)] or [position]
        self._played = Played(solution, results)

    def by_roll(self, stakes: Stakes) -> Values:
        return np.maximum.reduceat(self._played.equities(stakes), self._starts)

    def equity(self, stakes: Stakes) -> Values:
        """Return my equity if I roll without doubling."""
        return np.asarray(WAYS @ self.by_roll(stakes) / 36)

    def chances(self) -> Chances:
        chances = self._played.chances()
        points = chances @ [2, 1, 1, -1, -1]
        by_roll = np.split(points, self._starts[1:])
        best = [start + roll.argmax() for start, roll in zip(self._starts, by_roll, strict=True)]
        return Chances(*(WAYS @ chances[best] / 36).tolist())
