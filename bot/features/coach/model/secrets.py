"""The refusal to give the engine's opinion of a position."""

from bot.backgammon.rules import Refusal


class KeptSecret(Refusal):
    """Raised when the engine's opinion would help in a live game, or spoil today's puzzle."""
