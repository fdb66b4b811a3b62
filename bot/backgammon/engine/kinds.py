"""The kinds that decisions are sorted into, and what a player lost on each."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class DecisionKind(StrEnum):
    """A play goes by the mover's game plan, and a cube decision by the error that it invites."""

    PURE_RACE = "purerace"
    RACING = "racing"
    ATTACKING = "attacking"
    PRIMING = "priming"
    ANCHORING = "anchoring"
    MISSED_DOUBLE = "missed double"
    WRONG_DOUBLE = "wrong double"
    WRONG_TAKE = "wrong take"
    WRONG_PASS = "wrong pass"


class Tally(NamedTuple):
    decisions: int = 0
    mistakes: int = 0
    loss: float = 0.0

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> "Tally":
        return cls(*map(sum, zip(*tallies, strict=True)))
