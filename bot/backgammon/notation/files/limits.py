"""How much a match file may hold. Each limit is checked before the work that it bounds."""

from bot.backgammon.rules import Malformed
from bot.runtime.i18n import Message

_MB = 1_000_000
LARGEST_FILE = 5 * _MB
LARGEST_MAT = 1 * _MB
"""The other formats also hold an analysis of every turn."""
LARGEST_UNPACKED = 20 * _MB
MOST_GAMES = 1_000
MOST_TURNS = 50_000


def too_large(limit: int) -> Message:
    return Message("That file is too big. I can read up to {size} MB.", size=limit // _MB)


TOO_LARGE = too_large(LARGEST_FILE)


def check_games(count: int) -> None:
    if count > MOST_GAMES:
        raise Malformed(
            Message("That file has too many games. I can read up to {most:,}.", most=MOST_GAMES)
        )


def check_turns(count: int, most: int = MOST_TURNS) -> None:
    if count > most:
        raise Malformed(
            Message("That file has too many turns. I can read up to {most:,}.", most=most)
        )
