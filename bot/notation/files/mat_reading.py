"""The earlier names of the reader, for `bot.notation`."""

from bot.notation.files.match_check import Transcript
from bot.notation.files.reading import read_match as read_mat

__all__ = ["Transcript", "read_mat"]
