"""How a match ended, without its moves or its place."""

from typing import NamedTuple

from bot.domain.conditions import Conditions
from bot.domain.seats import Player
from bot.rules import Color


class Result(NamedTuple):
    """Pairs are by colour."""

    match_id: int
    conditions: Conditions
    players: tuple[Player, Player]
    score: tuple[int, int]
    winner: Color | None
    closed_at: float
    is_void: bool
