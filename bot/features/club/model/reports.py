"""A match played on a real board, as one of its players reports it."""

from typing import NamedTuple

from bot.matches.model.conditions import DAY
from bot.matches.model.real_board import RealBoardResult

OPEN_FOR = 7 * DAY


class Report(NamedTuple):
    result: RealBoardResult
    """The reporter is its first player."""
    fixture_id: int | None = None
    """The tournament match that it is the result of."""
    id: int = 0
    message_id: int | None = None
    """The question to the opponent."""

    def confirms(self, earlier: "Report") -> bool:
        """Tell whether this gives the same result as an earlier report, by either player."""
        # The pairing may have ended in a walkover since, so that this one names none.
        return self.fixture_id in (None, earlier.fixture_id) and self._claim == earlier._claim

    @property
    def _claim(self) -> tuple[object, ...]:
        result = self.result
        points = {
            player.id: score for player, score in zip(result.players, result.score, strict=True)
        }
        return result.variant, points
