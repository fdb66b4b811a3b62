"""Plays, positions and whole matches as text, read and written."""

from bot.backgammon.notation.files import write_mat
from bot.backgammon.notation.ids import read_id, write_board, write_gnubg_id, write_xgid
from bot.backgammon.notation.moves.reading import read_play
from bot.backgammon.notation.moves.suggestions import suggest
from bot.backgammon.notation.moves.syntax import LONGEST_MOVE
from bot.backgammon.notation.moves.writing import write_play, write_steps

__all__ = [
    "LONGEST_MOVE",
    "read_id",
    "read_play",
    "suggest",
    "write_board",
    "write_gnubg_id",
    "write_mat",
    "write_play",
    "write_steps",
    "write_xgid",
]
