"""The dice and the doubling cube."""

from dataclasses import dataclass

from bot.backgammon.rules import Color
from bot.render.board.layout import LANE, POINT, ROW
from bot.render.drawing.pieces import paint_block, paint_die
from bot.render.drawing.sketch import Sketch
from bot.render.themes import Theme


def paint_cube(sketch: Sketch, x: int, y: int, side: int, value: int, theme: Theme) -> None:
    finish = theme.finishes[Color.WHITE]
    paint_block(sketch, x, y, side, finish)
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
