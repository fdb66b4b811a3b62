"""The words on the board: the terms, whose turn it is, an offer and a result."""

from dataclasses import dataclass

from bot.render.board.dice import paint_cube
from bot.render.board.layout import HALF, LANE
from bot.render.drawing.lettering import line
from bot.render.drawing.sketch import Sketch
from bot.render.themes import Theme

_ROOM = HALF - 40
_PROMPT_ROOM = 200


@dataclass(frozen=True, slots=True)
class Inscription:
    """The terms, printed on the felt, with a badge for a rule in force."""

    title: str
    badge: str

    size = (HALF, LANE)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        y = 20 if self.badge else LANE // 2
        sketch.write(HALF / 2, y, self.title, 28, theme.lettering, room=HALF - 16)
        if self.badge:
            width = line(self.badge, 27, _ROOM).size[0] + 32
            sketch.box(((HALF - width) // 2, 40, width, 38), theme.panel, 19)
            sketch.write(HALF / 2, 59, self.badge, 27, theme.accent, room=_ROOM)


@dataclass(frozen=True, slots=True)
class Notice:
    """An offer or a result. `cube` is the value on offer, if any."""

    headline: str
    detail: str
    cube: int = 0

    size = (HALF, LANE)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        sketch.box((8, 1, HALF - 16, LANE - 2), theme.accent, 16)
        sketch.box((11, 4, HALF - 22, LANE - 8), theme.panel, 13)
        indent = 64 if self.cube else 0
        if self.cube:
            paint_cube(sketch, 52, LANE // 2 - 1, 60, self.cube, theme)
        x, room = (HALF + indent) / 2, _ROOM - indent
        sketch.write(x, 24, self.headline, 30, theme.accent, room=room)
        sketch.write(x, 56, self.detail, 26, theme.text, room=room)


@dataclass(frozen=True, slots=True)
class Prompt:
    """Points at the name of the player who must act, or who has won."""

    text: str

    @property
    def size(self) -> tuple[int, int]:
        return line(self.text, 28, _PROMPT_ROOM).size[0] + 42, 42

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        width, height = self.size
        sketch.box((14, 0, width - 14, height), theme.accent, 10)
        sketch.polygon([(1, height / 2), (18, 2), (18, height - 2)], theme.accent)
        sketch.write(26, height / 2 - 1, self.text, 28, theme.panel, "left", _PROMPT_ROOM)
