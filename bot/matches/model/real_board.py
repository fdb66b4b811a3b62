"""The result of a match on a real board. It has a number like any match, but no moves or dice."""

import re
from typing import NamedTuple

from bot.backgammon.rules import LONGEST_MATCH, Color, Refusal, Terms, Variant
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.matches.model.status import Status
from bot.matches.model.table import Outcome
from bot.runtime.i18n import Message

_SCORE = re.compile(r"\s*(\d{1,3})(?:\s*(?:[-‐‑–—−－ー:：/]|to)\s*|\s+)(\d{1,3})\s*")


class RealBoardResult(NamedTuple):
    place: Place
    """Where it was entered, which decides who may see it."""
    players: tuple[Player, Player]
    score: tuple[int, int]
    """In the order of the players. The winner's points are the length of the match."""
    variant: Variant
    rated: bool = True
    id: int = 0
    outcome: Outcome = Outcome(Status.FINISHED)

    @property
    def winner(self) -> Color:
        return Color.BLACK if self.score[0] > self.score[1] else Color.WHITE

    @property
    def terms(self) -> Terms:
        return Terms(self.variant, length=max(self.score))


def read_score(text: str) -> tuple[int, int]:
    """Read a final score such as `7-3`, in the order in which it is written."""
    found = _SCORE.fullmatch(text)
    if not found:
        raise Refusal(Message("Write the score as two numbers, like `7-3`."))
    first, second = int(found[1]), int(found[2])
    if first == second:
        raise Refusal(Message("A match has a winner, so the two scores cannot be equal."))
    if max(first, second) > LONGEST_MATCH:
        raise Refusal(
            Message("A match is played to between 1 and {most} points.", most=LONGEST_MATCH)
        )
    return first, second
