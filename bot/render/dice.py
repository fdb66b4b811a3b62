"""The dice and the doubling cube."""

from dataclasses import dataclass

from bot.render.layout import LANE, POINT, ROW
from bot.render.sketch import Sketch
from bot.render.themes import SHADOW, Finish, Theme
from bot.rules import Color

_CORNERS = ((-1, -1), (1, 1), (1, -1), (-1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def _block(sketch: Sketch, x: int, y: int, side: int, finish: Finish, opacity: float = 1) -> None:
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
    _block(sketch, x, y, side, finish, opacity)
    spread = round(side * 0.245)
    for across, down in _PIPS[face]:
        spot = x + across * spread, y + down * spread
        sketch.disc(*spot, round(side * 0.38) / 4, finish.figure, min(1, 1.5 * opacity))


def paint_cube(sketch: Sketch, x: int, y: int, side: int, value: int, theme: Theme) -> None:
    finish = theme.finishes[Color.WHITE]
    _block(sketch, x, y, side, finish)
    size = {1: 42, 2: 34, 3: 25}.get(len(str(value)), 18)
    sketch.write(x, y - 1, str(value), size, finish.figure)


@dataclass(frozen=True, slots=True)
class Die:
    color: Color
    face: int
    used: bool

    size = (84, LANE)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        side, opacity = (52, 0.4) if self.used else (72, 1)
        paint_die(sketch, 42, LANE // 2 - 1, side, self.face, theme.finishes[self.color], opacity)


@dataclass(frozen=True, slots=True)
class DoublingCube:
    value: int

    size = (POINT, ROW)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        paint_cube(sketch, POINT // 2, ROW // 2 - 1, 56, self.value, theme)
