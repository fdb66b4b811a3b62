"""The two sides."""

from enum import IntEnum

from bot.runtime.i18n import _


class Color(IntEnum):
    """Also the index into any pair kept for both players, such as the score."""

    BLACK = 0
    WHITE = 1

    @property
    def opponent(self) -> "Color":
        return Color.WHITE if self is Color.BLACK else Color.BLACK

    @property
    def label(self) -> str:
        """In the current language."""
        # Translators: the two players, by the colour of their checkers.
        return _("Black") if self is Color.BLACK else _("White")
