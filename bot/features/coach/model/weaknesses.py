"""What a player's reviews say about them, and how many decisions it takes to say it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, sqrt
from typing import NamedTuple

from bot.backgammon.engine import DecisionKind, PlayerReview, Tally, performance_rating
from bot.features.coach.model.themes import THEME_OF, Theme

FEWEST_IN_ALL = 100
"""Decisions, for a report, and for each half of a trend."""
FEWEST_OF_A_KIND = 20
FEWEST_FOR_A_TREND = 8
"""Matches."""
_FEWEST_MISTAKES = 3
"""In a theme to practise. One or two large slips are no habit."""
_CLEAR_CHANGE = 2.5
"""Standard errors, which chance alone exceeds about once in 20 at the fewest matches."""


class Trend(NamedTuple):
    """The PR of the earlier half of the matches, and of the later half."""

    earlier: float
    later: float
    is_clear: bool


@dataclass(frozen=True, slots=True)
class Report:
    matches: Sequence[PlayerReview]
    """The player's side of each, oldest first."""
    uploads: int = 0
    """How many of them were uploaded."""

    @property
    def decisions(self) -> int:
        return sum(match.decisions for match in self.matches)

    @property
    def pr(self) -> float | None:
        return _pr(self.matches)

    @property
    def unsorted(self) -> int:
        """Return how many matches count in the PR and the trend, but under no kind."""
        return sum(match.kinds is None for match in self.matches)

    def tally(self, *kinds: DecisionKind) -> Tally:
        by_kind = (match.kinds for match in self.matches if match.kinds)
        return Tally.total(each[kind] for each in by_kind for kind in kinds if kind in each)

    def pr_of(self, kind: DecisionKind) -> float | None:
        decisions, _, loss = self.tally(kind)
        return performance_rating(loss, decisions) if decisions >= FEWEST_OF_A_KIND else None

    @property
    def to_practise(self) -> list[tuple[Theme, float]]:
        """Return up to two themes that cost the most, each with its share of the loss."""
        whole, shares = self.tally(*DecisionKind), []
        if whole.decisions < FEWEST_IN_ALL:
            return []
        for theme in dict.fromkeys(THEME_OF.values()):
            tally = self.tally(*(kind for kind in DecisionKind if THEME_OF[kind] == theme))
            if tally.decisions >= FEWEST_OF_A_KIND and tally.mistakes >= _FEWEST_MISTAKES:
                shares.append((theme, tally.loss / whole.loss))
        return sorted(shares, key=lambda each: -each[1])[:2]

    @property
    def trend(self) -> Trend | None:
        played = [match for match in self.matches if match.decisions]
        halves = played[: len(played) // 2], played[len(played) // 2 :]
        earlier, later = map(_pr, halves)
        if len(played) < FEWEST_FOR_A_TREND or earlier is None or later is None:
            return None
        doubt = hypot(_standard_error(halves[0], earlier), _standard_error(halves[1], later))
        return Trend(earlier, later, abs(later - earlier) > max(0.1, _CLEAR_CHANGE * doubt))


def _pr(matches: Sequence[PlayerReview]) -> float | None:
    loss, decisions = sum(m.loss for m in matches), sum(m.decisions for m in matches)
    return performance_rating(loss, decisions) if decisions >= FEWEST_IN_ALL else None


def _standard_error(matches: Sequence[PlayerReview], pr: float) -> float:
    """Estimate a PR's standard error from how much its matches differ."""
    count, squares = len(matches), sum((500 * m.loss - pr * m.decisions) ** 2 for m in matches)
    return sqrt(squares * count / (count - 1)) / sum(match.decisions for match in matches)
