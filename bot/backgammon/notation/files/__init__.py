"""Match files, read and written.

Each format's reader gives a `MatchRecord`, and one check plays that through the rules.
"""

from bot.backgammon.notation.files.limits import LARGEST_FILE, MOST_GAMES, TOO_LARGE
from bot.backgammon.notation.files.mat_writing import write_mat
from bot.backgammon.notation.files.match_check import Transcript
from bot.backgammon.notation.files.reading import read_match

__all__ = ["LARGEST_FILE", "MOST_GAMES", "TOO_LARGE", "Transcript", "read_match", "write_mat"]
