"""The Keith count, a rule of thumb for the cube in a race outside a match."""

from typing import NamedTuple

from bot.backgammon.rules import BACKGAMMON, Position, Side, pip_count


class Race(NamedTuple):
    """Each pair begins with the player on roll."""

    pips: tuple[int, int]
    wastage: tuple[int, int] = (0, 0)

    @classmethod
    def of(cls, position: Position) -> "Race | None":
        """Return None while there is contact, and in Hypergammon, which the count does not fit."""
        mine, theirs = position
        if position.has_contact or sum(mine) != sum(BACKGAMMON.start.mine):
            return None
        return cls((pip_count(mine), pip_count(theirs)), (_wastage(mine), _wastage(theirs)))

    @property
    def keith(self) -> tuple[int, int]:
        """The two counts, with a seventh added for being on roll."""
        mine, theirs = map(sum, zip(self.pips, self.wastage, strict=True))
        return mine + mine // 7, theirs

    @property
    def is_double(self) -> bool:
        return self._excess <= 4

    @property
    def is_redouble(self) -> bool:
        return self._excess <= 3

    @property
    def is_take(self) -> bool:
        return self._excess >= 2

    @property
    def _excess(self) -> int:
        return self.keith[0] - self.keith[1]


def _wastage(side: Side) -> int:
    stacked = 2 * max(0, side[1] - 1) + max(0, side[2] - 1) + max(0, side[3] - 3)
    return stacked + sum(not side[point] for point in (4, 5, 6))
