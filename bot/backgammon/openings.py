"""The usual opening plays, whose boards turn up in game after game."""

from bot.backgammon.rules import BACKGAMMON, VARIANTS, Position, Side

_USUAL_PLAYS = """
    13/11 6/5, 24/23 13/11, 8/5 6/5, 24/23 13/9, 13/9 6/5, 24/23 13/8, 13/8 6/5, 24/18, 13/7 8/7,
    24/21 13/11, 13/11 13/10, 24/22 13/10, 8/4 6/4, 24/22 13/8, 13/11 13/8, 24/18 13/11,
    24/21 13/9, 13/10 13/9, 24/20 13/10, 24/21 24/20, 8/3 6/3, 13/10 13/8, 24/18 13/10, 24/15,
    24/20 13/8, 13/9 13/8, 24/18 13/9, 24/14, 8/2 6/2, 24/13, 24/16,
    8/7 8/7 6/5 6/5, 24/22 6/5 6/5, 13/11 13/11 6/4 6/4, 24/21 24/21 13/10 13/10,
    8/5 8/5 6/3 6/3, 24/20 24/20 13/9 13/9, 13/3 13/3, 24/18 24/18 13/7 13/7
"""


def _after(play: str) -> Side:
    side = list(BACKGAMMON.start.mine)
    for step in play.split():
        source, target = map(int, step.split("/"))
        side[source] -= 1
        side[target] += 1
    return tuple(side)


_USUAL_SIDES = {
    *(variant.start.mine for variant in VARIANTS.values()),
    *map(_after, _USUAL_PLAYS.split(",")),
}


def is_common_opening(position: Position) -> bool:
    """Return whether each side has made at most one play, and a usual one."""
    return position.mine in _USUAL_SIDES and position.theirs in _USUAL_SIDES
