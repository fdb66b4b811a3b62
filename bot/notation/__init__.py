"""Plays, positions and whole matches as text, read and written."""

from bot.notation.chatter import is_slash_notation, looks_like_move
from bot.notation.gnubg_id import write_gnubg_id
from bot.notation.ids import read_id
from bot.notation.mat_reading import Transcript, read_mat
from bot.notation.mat_text import LARGEST_FILE, decode_text
from bot.notation.mat_writing import write_mat
from bot.notation.reading import read_play
from bot.notation.suggestions import suggest
from bot.notation.syntax import LONGEST_MOVE
from bot.notation.writing import write_play, write_steps
from bot.notation.xgid import write_board, write_xgid

__all__ = [
    "LARGEST_FILE",
    "LONGEST_MOVE",
    "Transcript",
    "decode_text",
    "is_slash_notation",
    "looks_like_move",
    "read_id",
    "read_mat",
    "read_play",
    "suggest",
    "write_board",
    "write_gnubg_id",
    "write_mat",
    "write_play",
    "write_steps",
    "write_xgid",
]
