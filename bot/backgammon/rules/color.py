"""The two sides."""

from enum import IntEnum

from bot.runtime.i18n import _


class Color(IntEnum):
    """A player's colour. It is also the index into any pair kept for both, such as the score."""

    BLACK = 0
    WHITE = 1

    @property
    def opponent(self) -> "Color":
        return Color.WHITE if self is Color.BLACK else Color.BLACK

    @property
    def label(self) -> str:
        """Return the colour's name in the current language."""
        # Translators: the two players, by the colour of their checkers.
        return _("Black") if self is Color.BLACK else _("White")
