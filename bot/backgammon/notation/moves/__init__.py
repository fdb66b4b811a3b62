"""Plays as people type and tap them, and in standard notation."""

from bot.backgammon.notation.moves.detect_move import (
    Resemblance,
    is_notation,
    move_alone,
    resemblance,
)
from bot.backgammon.notation.moves.doubts import Doubt, read_move, read_typed, read_unaddressed
from bot.backgammon.notation.moves.openings import named_openings, opening_play
from bot.backgammon.notation.moves.reading import read_play
from bot.backgammon.notation.moves.suggestions import suggest
from bot.backgammon.notation.moves.syntax import LONGEST_MOVE
from bot.backgammon.notation.moves.taps import (
    Tap,
    TapPlan,
    decode_choice,
    decode_steps,
    encode_choice,
    encode_steps,
    plan_taps,
)
from bot.backgammon.notation.moves.writing import (
    write_joined,
    write_play,
    write_steps,
    write_unmistakable,
)

__all__ = [
    "LONGEST_MOVE",
    "Doubt",
    "Resemblance",
    "Tap",
    "TapPlan",
    "decode_choice",
    "decode_steps",
    "encode_choice",
    "encode_steps",
    "is_notation",
    "move_alone",
    "named_openings",
    "opening_play",
    "plan_taps",
    "read_move",
    "read_play",
    "read_typed",
    "read_unaddressed",
    "resemblance",
    "suggest",
    "write_joined",
    "write_play",
    "write_steps",
    "write_unmistakable",
]
