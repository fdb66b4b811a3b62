"""A match played on a real board, as one of its players reports it."""

import re
from typing import NamedTuple

from bot.backgammon.rules import LONGEST_MATCH, Refusal, Terms, Variant
from bot.matches.model.conditions import DAY
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.runtime.i18n import Message

OPEN_FOR = 7 * DAY

_SCORE = re.compile(r"\s*(\d{1,3})(?:\s*(?:[-‐‑–—−－ー:：/]|to)\s*|\s+)(\d{1,3})\s*")


class Report(NamedTuple):
    id: int
    place: Place
    reporter: Player
    opponent: Player
    variant: Variant
    score: tuple[int, int]
    """The reporter's first. The winner's is the length of the match."""
    message_id: int | None = None
    """The question to the opponent."""

    def says_the_same(self, other: "Report") -> bool:
        """Whichever of the two players made it."""
        return (self.variant, self._points) == (other.variant, other._points)

    @property
    def _points(self) -> dict[int, int]:
        return {self.reporter.id: self.score[0], self.opponent.id: self.score[1]}

    @property
    def terms(self) -> Terms:
        return Terms(self.variant, length=max(self.score))


def read_score(text: str) -> tuple[int, int]:
    found = _SCORE.fullmatch(text)
    if not found:
        raise Refusal(Message("Write the score like `7-3`, with your own points first."))
    own, theirs = int(found[1]), int(found[2])
    if own == theirs:
        raise Refusal(Message("A match has a winner, so the score cannot be level."))
    if max(own, theirs) > LONGEST_MATCH:
        raise Refusal(
            Message("A match is played to between 1 and {most} points.", most=LONGEST_MATCH)
        )
    return own, theirs
