"""How a match ended, without its moves or its place."""

from typing import NamedTuple

from bot.backgammon.rules import Color
from bot.matches.model.conditions import Conditions
from bot.matches.model.seats import Side


class Result(NamedTuple):
    """Pairs are by colour."""

    match_id: int
    conditions: Conditions
    sides: tuple[Side, Side]
    score: tuple[int, int]
    winner: Color | None
    closed_at: float
    is_void: bool
