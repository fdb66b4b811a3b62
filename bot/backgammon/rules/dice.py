"""A roll of two dice."""

from typing import NamedTuple


class Dice(NamedTuple):
    """Two dice in the order thrown. On an opening roll the first is Black's, the second White's."""

    first: int
    second: int

    @property
    def high(self) -> int:
        return max(self)

    @property
    def low(self) -> int:
        return min(self)

    @property
    def is_double(self) -> bool:
        return self.first == self.second

    @property
    def pips(self) -> tuple[int, ...]:
        """The length of each step the roll grants, longest first."""
        return (self.first,) * 4 if self.is_double else (self.high, self.low)

    @property
    def spoken(self) -> str:
        """Return the roll as written in a sentence, where a beginner would read 32 as a number."""
        return f"{self.high}-{self.low}"

    def __str__(self) -> str:
        return f"{self.high}{self.low}"


ROLLS = tuple(Dice(high, low) for high in range(1, 7) for low in range(1, high + 1))
"""The 21 different rolls. A double comes up once in 36 and any other twice."""
