"""What a match announces. Each event is stored in the transaction that makes it true."""

from enum import StrEnum
from typing import NamedTuple


class EventKind(StrEnum):
    OFFERED = "offered"
    CALLED_OFF = "called off"
    """A challenge was declined or withdrawn, or lapsed."""
    STARTED = "started"
    PLAYED = "played"
    CHANGED = "changed"
    """Beside the log, as with a reminder."""
    ANSWERED = "answered"
    """A request to pause or abort was agreed to."""
    RESUMED = "resumed"
    """The clock runs again, after a pause or an absence."""
    INTERRUPTED = "interrupted"
    """The players are called back after a break in the bot's service."""
    FINISHED = "finished"
    ABORTED = "aborted"
    """It ended with no result, which includes expiring."""
    VOIDED = "voided"


class Aside(StrEnum):
    """What a player does beside the turn. It is told in its own message, and the board stays.

    The values are kinds in the outbox.
    """

    REQUEST = "request"
    """One is made, refused or taken back."""
    LAST_GAME = "last game"
    WISH_TO_RESIGN = "wish to resign"


class MatchEvent(NamedTuple):
    match_id: int
    revision: int
    kind: EventKind
    request_id: int | None = None
    """Discord's ID for the request behind it, whose own answer may already show it."""
