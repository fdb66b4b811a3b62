"""A sound play for each opening roll, to use as an example: the engine's first choice."""

from bot.backgammon.notation.moves.reading import read_play
from bot.backgammon.rules import BACKGAMMON, HYPERGAMMON, NACKGAMMON, Color, Dice, Play, Position

_STARTS = (BACKGAMMON.start, NACKGAMMON.start, HYPERGAMMON.start)
_PLAYS = {
    "21": ("24/23 13/11", "24/22 23/22", "23/21 22/21"),
    "31": ("8/5 6/5", "8/5 6/5", "24/21 22/21"),
    "32": ("24/21 13/11", "24/21 23/21", "23/20 22/20"),
    "41": ("24/23 13/9", "24/20 23/22", "22/17"),
    "42": ("8/4 6/4", "8/4 6/4", "24/20 22/20"),
    "43": ("13/10 13/9", "24/20 23/20", "23/19 22/19"),
    "51": ("24/23 13/8", "24/18", "24/19 23/22"),
    "52": ("24/22 13/8", "24/22 23/18", "23/16"),
    "53": ("8/3 6/3", "8/3 6/3", "24/19 22/19"),
    "54": ("24/20 13/8", "24/20 13/8", "24/19 23/19"),
    "61": ("13/7 8/7", "13/7 8/7", "23/16"),
    "62": ("24/18 13/11", "24/18 23/21", "23/21 22/16"),
    "63": ("24/18 13/10", "24/18 23/20", "23/17 22/19"),
    "64": ("24/18 13/9", "24/14", "23/19 22/16"),
    "65": ("24/13", "24/18 23/18", "23/17 22/17"),
}


def opening_play(position: Position, dice: Dice) -> Play | None:
    """Return the usual opening play of a roll, or None once a checker has moved."""
    if position not in _STARTS or dice.is_double:
        return None
    return read_play(_PLAYS[str(dice)][_STARTS.index(position)], position, dice, Color.BLACK)
