"""Position IDs, read and written."""

from bot.backgammon.notation.ids.gnubg_id import write_gnubg_id
from bot.backgammon.notation.ids.reading import LONGEST_PASTE, holds_id, read_id
from bot.backgammon.notation.ids.xgid import cube_note, write_board, write_xgid

__all__ = [
    "LONGEST_PASTE",
    "cube_note",
    "holds_id",
    "read_id",
    "write_board",
    "write_gnubg_id",
    "write_xgid",
]
