"""How far a challenge or a match has got. The values are stored."""

from enum import StrEnum


class Status(StrEnum):
    OFFERED = "offered"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    PLAYING = "playing"
    FINISHED = "finished"
    ABORTED = "aborted"
    EXPIRED = "expired"
    VOID = "void"

    @property
    def is_open(self) -> bool:
        return self in (Status.OFFERED, Status.PLAYING)

    @property
    def has_begun(self) -> bool:
        return self not in (Status.OFFERED, Status.DECLINED, Status.WITHDRAWN, Status.LAPSED)
