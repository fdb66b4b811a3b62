"""What players and servers have chosen for themselves."""

from typing import Literal, NamedTuple

from bot.matches.model.conditions import DAY
from bot.runtime.i18n import ENGLISH

Home = Literal["auto", "left", "right"]


class Preferences(NamedTuple):
    theme: str | None = None
    home: Home = "auto"
    play_forced: bool = True
    confirm_moves: bool = False
    """Typed ones."""
    pings: bool = True
    confirm_taps: bool = True
    tutor: bool = False
    """Warn before a blunder, in games with hints."""
    language: str | None = None
    """Of private answers. None follows Discord."""
    auto_roll: bool = False
    """New matches begin with the bot rolling for them, so they never double."""
    grades: bool = False
    """Grade each decision as it is made, in games with hints."""


class Config(NamedTuple):
    length: int = 3
    time_limit: int = 3 * DAY
    channels: frozenset[int] = frozenset()
    """Where challenges are allowed. Empty means everywhere."""
    language: str = ENGLISH
    time_zone: str = "UTC"
    keep_boards: bool = False
    """A board for every turn, in place of one live board."""
    auto_review: bool = True
    results_channel: int | None = None
    puzzle_channel: int | None = None
    seek_role: int | None = None
