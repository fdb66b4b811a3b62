"""What a tournament has to announce. Each is stored with the change that makes it true."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class NoticeKind(StrEnum):
    STARTED = "started"
    TOO_FEW = "too few"
    MISSED_START = "missed start"
    CANCELLED = "cancelled"
    CHAMPION = "champion"
    """`other` is whoever was champion before a correction."""
    UNCROWNED = "uncrowned"
    """A correction has taken the title from `other`."""
    DRAWN = "drawn"
    """A round's new pairings on real boards, and whoever has no match in it."""
    REMOVED = "removed"
    AWARDED = "awarded"
    VOIDED = "voided"

    # These go in a pairing's thread.
    INVITATION = "invitation"
    REMINDER = "reminder"
    EXTENDED = "extended"
    WALKOVER = "walkover"
    CARD_SPENT = "card spent"
    """A message must lose its Ready button."""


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
    message_id: int | None = None
    wait: float | None = None
    """Seconds that an invitation gives, if not the usual."""
    tables: Sequence[int] = ()
    free: Sequence[int] = ()
    """The seeds of those who have no match."""
