"""The ways a request is turned down. A refusal changes nothing."""

from collections.abc import Sequence

from bot.runtime.errors import Refusal
from bot.runtime.i18n import Message


class Malformed(Refusal):
    """The text or file is not notation at all."""

    kind = "malformed"


class Illegal(Refusal):
    """Understood, but against a rule."""

    kind = "illegal"


class Ambiguous(Refusal):
    """More than one play fits; `candidates` holds each in standard notation."""

    kind = "ambiguous"

    def __init__(self, message: Message | str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = tuple(candidates)
