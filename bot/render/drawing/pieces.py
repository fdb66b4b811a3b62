"""A checker and a die, at any size."""

from bot.render.drawing.colors import SHADOW, Finish
from bot.render.drawing.sketch import Sketch

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def paint_block(
    sketch: Sketch, x: int, y: int, side: int, finish: Finish, opacity: float = 1
) -> None:
    left, top, radius = x - side // 2, y - side // 2, side // 5
    if opacity < 1:
        sketch.box((left, top, side, side), finish.body, radius, opacity)
        return
    sketch.box((left + 1, top + 3, side + 1, side), SHADOW, radius, 0.3)
    sketch.box((left, top, side, side), finish.edge, radius)
    sketch.box((left + 2, top + 2, side - 4, side - 4), finish.groove, radius - 2)
    sketch.box((left + 2, top + 2, side - 4, side - 8), finish.shine, radius - 2)
    sketch.box((left + 2, top + 4, side - 4, side - 9), finish.body, radius - 2)


def paint_die(
    sketch: Sketch, x: int, y: int, side: int, face: int, finish: Finish, opacity: float = 1
) -> None:
    paint_block(sketch, x, y, side, finish, opacity)
    spread = round(side * 0.245)
    for across, down in _PIPS[face]:
        spot = x + across * spread, y + down * spread
        sketch.disc(*spot, round(side * 0.38) / 4, finish.figure, min(1, 1.5 * opacity))


def paint_checker(sketch: Sketch, x: int, y: int, radius: int, finish: Finish) -> None:
    """A turned disc with a raised rim, lit from above."""
    dish = round(radius * 0.64)
    sketch.disc(x, y, radius, finish.edge)
    sketch.disc(x, y, radius - 1.75, finish.groove)
    sketch.disc(x, y - 1, radius - 2.75, finish.shine)
    sketch.disc(x, y, radius - 3.5, finish.body)
    sketch.disc(x, y + 1, dish, finish.shine)
    sketch.disc(x, y - 1, dish, finish.groove)
    sketch.disc(x, y, dish - 0.5, finish.body)
