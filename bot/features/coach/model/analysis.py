"""The engine's review of a match played here, or of an uploaded file."""

from typing import NamedTuple

from bot.backgammon.engine import Review
from bot.backgammon.rules import Color

NOBODY = 0
"""Who asked for a review that was made unasked."""


class Analysis(NamedTuple):
    id: int
    server_id: int
    channel_id: int
    """Whose members may read an upload. A private upload has its owner's ID here."""
    asked_by: int
    match_id: int | None
    file: bytes | None
    review: Review | None
    """None until it is done."""

    def to_show(self) -> "Analysis":
        """Return it without an upload's review if another look may give more.

        A board that was left out may no longer be in play, and an old review sorted nothing.
        """
        review = self.review
        is_partial = review and self.file and (review.withheld or review.players[0].kinds is None)
        return self._replace(review=None) if is_partial else self


class Claim(NamedTuple):
    """The side of an upload that a player says was theirs."""

    review_id: int
    color: Color
    claimed_at: float | None
