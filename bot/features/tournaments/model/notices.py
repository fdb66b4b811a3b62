"""What a tournament has to announce. Each is stored with the change that makes it true."""

from enum import StrEnum
from typing import NamedTuple


class NoticeKind(StrEnum):
    STARTED = "started"
    TOO_FEW = "too few"
    MISSED_START = "missed start"
    CANCELLED = "cancelled"
    CHAMPION = "champion"
    """`other` is whoever was champion before a correction."""
    AWARDED = "awarded"
    VOIDED = "voided"

    # These go in a pairing's thread.
    INVITATION = "invitation"
    REMINDER = "reminder"
    EXTENDED = "extended"
    WALKOVER = "walkover"


class Notice(NamedTuple):
    kind: NoticeKind
    fixture_id: int | None = None
    round: int | None = None
    player: int | None = None
    """The winner's seed."""
    other: int | None = None
    by_id: int | None = None
    thread_id: int | None = None
    """For an announcement that is repeated in a pairing's thread. The pairing may be gone."""
    created_at: float = 0
