"""Opening plays: the engine's first choice, as an example, and those that books give a letter."""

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
_NAMED = {
    "21": {"S": "24/23 13/11", "$": "13/11 6/5"},
    "31": {"P": "8/5 6/5"},
    "32": {"S": "24/21 13/11", "Z": "24/22 13/10", "D": "13/10 13/11", "U": "24/21 24/22"},
    "41": {"S": "24/23 13/9", "$": "13/9 6/5", "U": "24/20 24/23"},
    "42": {"P": "8/4 6/4"},
    "43": {"S": "24/20 13/10", "Z": "24/21 13/9", "D": "13/9 13/10", "U": "24/20 24/21"},
    "51": {"S": "24/23 13/8", "$": "13/8 6/5"},
    "52": {"S": "24/22 13/8", "D": "13/8 13/11"},
    "53": {"P": "8/3 6/3"},
    "54": {"S": "24/20 13/8", "D": "13/8 13/9"},
    "61": {"P": "13/7 8/7"},
    "62": {"S": "24/18 13/11", "R": "24/16", "$": "13/5"},
    "63": {"S": "24/18 13/10", "R": "24/15"},
    "64": {"S": "24/18 13/9", "R": "24/14", "P": "8/2 6/2"},
    "65": {"R": "24/13"},
}
"""Point, Split, reverse split (Z), Down, Up, Run and slot ($), as in `31P`."""


def named_openings(dice: Dice) -> dict[str, Play]:
    """Return the usual opening plays of a roll that is no double, by their letters."""
    return {
        letter: read_play(text, BACKGAMMON.start, dice, Color.BLACK)
        for letter, text in _NAMED[str(dice)].items()
    }


def opening_play(position: Position, dice: Dice) -> Play | None:
    """Return the usual opening play of a roll, or None once a checker has moved."""
    if position not in _STARTS or dice.is_double:
        return None
    return read_play(_PLAYS[str(dice)][_STARTS.index(position)], position, dice, Color.BLACK)
