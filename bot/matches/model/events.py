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
    """Beside the log, as with a request or a reminder."""
    ANSWERED = "answered"
    """A request to pause or abort was agreed to, refused or taken back."""
    RESUMED = "resumed"
    """The clock runs again, after a pause or after trouble of the bot's own."""
    INTERRUPTED = "interrupted"
    """The clock is paused after a long outage."""
    FINISHED = "finished"
    ABORTED = "aborted"
    """It ended with no result, which includes expiring."""
    VOIDED = "voided"


class MatchEvent(NamedTuple):
    match_id: int
    revision: int
    kind: EventKind
    request_id: int | None = None
    """Discord's ID for the request behind it, whose own answer may already show it."""
