"""How a game is likely to end."""

from typing import NamedTuple

from bot.backgammon.rules import Dice, Win


class Chances(NamedTuple):
    """One player's chances if the game is played to the end with no cube and no Jacoby rule.

    Cumulative: `win` includes gammons, and `gammon` includes backgammons. Losses likewise.
    """

    win: float
    gammon: float
    backgammon: float
    lose_gammon: float
    lose_backgammon: float

    @classmethod
    def certain(cls, win: Win) -> "Chances":
        return cls(1.0, float(win >= Win.GAMMON), float(win >= Win.BACKGAMMON), 0.0, 0.0)

    @property
    def lose(self) -> float:
        return 1 - self.win

    def flipped(self) -> "Chances":
        """The same game from the other side."""
        return Chances(
            self.lose, self.lose_gammon, self.lose_backgammon, self.gammon, self.backgammon
        )

    def outcomes(self) -> dict[int, float]:
        """The chance of each result, from 3 (winning a backgammon) to -3 (losing one)."""
        return {
            3: self.backgammon,
            2: self.gammon - self.backgammon,
            1: self.win - self.gammon,
            -1: self.lose - self.lose_gammon,
            -2: self.lose_gammon - self.lose_backgammon,
            -3: self.lose_backgammon,
        }


def share(dice: Dice) -> float:
    """The chance of throwing these dice, in either order."""
    return (1 if dice.is_double else 2) / 36
