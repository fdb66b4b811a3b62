"""What two players agree to play."""

from dataclasses import dataclass
from enum import StrEnum

from bot.backgammon.rules.variant import BACKGAMMON, Variant

LONGEST_MATCH = 25
TOP_CUBE = 64


class Format(StrEnum):
    MATCH = "match"
    SINGLE = "single"
    SESSION = "session"


@dataclass(frozen=True, slots=True)
class Terms:
    """The rules that a match is played under.

    `length` is 0 outside a match. Crawford belongs to matches, Jacoby and beavers outside.
    """

    variant: Variant = BACKGAMMON
    format: Format = Format.MATCH
    length: int = 3
    cube: bool = True
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False
    top_cube: int = TOP_CUBE
    chouette: bool = False
    """The session is a chouette's board. The members hold the cubes, so its own never moves."""

    def __post_init__(self) -> None:
        """Switch off the cube and its rules in a variant that has none, whoever asks for them."""
        if not self.variant.has_cube:
            for rule in ("cube", "crawford", "jacoby", "beavers"):
                object.__setattr__(self, rule, False)

    @property
    def is_match(self) -> bool:
        return self.format is Format.MATCH

    def as_shown(self, score: tuple[int, int]) -> tuple[int, int]:
        """A gammon means nothing in a 1-point match, which therefore ends 1–0."""
        return (min(score[0], 1), min(score[1], 1)) if self.length == 1 else score
