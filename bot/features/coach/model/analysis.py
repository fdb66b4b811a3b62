"""The engine's review of a match played here, or of an uploaded file."""

from typing import NamedTuple

from bot.backgammon.engine import Review

NOBODY = 0
"""Who asked for a review that was made unasked."""


class Analysis(NamedTuple):
    id: int
    server_id: int
    channel_id: int
    asked_by: int
    match_id: int | None
    file: bytes | None
    review: Review | None
    """None until it is done."""
