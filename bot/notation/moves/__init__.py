"""Plays as people type and tap them, and in standard notation."""

from bot.notation.moves.detect_move import Resemblance, detect_decision, is_notation, resemblance
from bot.notation.moves.openings import opening_play
from bot.notation.moves.questions import Question, read_typed, read_unaddressed
from bot.notation.moves.reading import read_play
from bot.notation.moves.suggestions import suggest
from bot.notation.moves.syntax import LONGEST_MOVE
from bot.notation.moves.taps import Tap, TapPlan, decode_steps, encode_steps, plan_taps
from bot.notation.moves.writing import write_joined, write_play, write_steps, write_unmistakable

__all__ = [
    "LONGEST_MOVE",
    "Question",
    "Resemblance",
    "Tap",
    "TapPlan",
    "decode_steps",
    "detect_decision",
    "encode_steps",
    "is_notation",
    "opening_play",
    "plan_taps",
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
