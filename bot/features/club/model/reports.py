"""A match played on a real board, as one of its players reports it."""

from typing import NamedTuple

from bot.backgammon.rules import Terms, Variant
from bot.matches.model.conditions import DAY
from bot.matches.model.place import Place
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.seats import Player

OPEN_FOR = 7 * DAY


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

    @property
    def result(self) -> RealBoardResult:
        return RealBoardResult(self.place, (self.reporter, self.opponent), self.score, self.variant)
