"""Why the engine gives no answer. Each text is written for the player."""

from bot.backgammon.rules import Refusal


class EngineError(Refusal):
    kind = "engine"


class Unavailable(EngineError):
    """Raised when this machine cannot run the engine for a variant."""

    kind = "unavailable"


class Busy(EngineError):
    """The queue is full, or this user already has their place in it."""

    kind = "busy"


class Failed(EngineError):
    """The worker died or hung, and so did its replacement."""

    kind = "failed"
