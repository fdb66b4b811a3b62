"""The refusal to give the engine's opinion of a position."""

from bot.backgammon.rules import Refusal


class KeptSecret(Refusal):
    """That opinion would help someone in a live game, or spoil today's puzzle."""
