"""What a new player is shown on the board: the way their checkers travel, and their home."""

from dataclasses import dataclass

from bot.render.board.layout import HALF, MIDDLE, POINT, ROW, ROWS, Layout, stacked
from bot.render.drawing.lettering import line
from bot.render.drawing.sketch import Sketch, Spot
from bot.render.themes import Theme

_FAR, _NEAR = (stacked(near, ROWS - 1) + ROW // 2 for near in (False, True))
_HEAD = 22
HOME_LABEL_POINTS = (4, 3, 2)


def paint_route(sketch: Sketch, theme: Theme, layout: Layout) -> None:
    """Paint an arrow from the 24-point round to the tray. Checkers are drawn over it."""
    homeward = 1 if layout.home_on_right else -1

    def x(point: int, onward: float = 0) -> float:
        return layout.point(point) + POINT / 2 + homeward * onward

    turn = x(12, -14)
    route = [(x(24), _FAR), (turn, _FAR), (turn, _NEAR), (x(1), _NEAR)]
    heads = [
        *((x(point), _FAR, -homeward, 0) for point in (22, 15)),
        (turn, MIDDLE, 0, 1),
        *((x(point), _NEAR, homeward, 0) for point in (10, 1)),
    ]
    for outline, ink in ((3, theme.panel), (0, theme.accent)):
        sketch.stroke(route, 7 + 2 * outline, ink)
        for head in heads:
            sketch.polygon(_arrowhead(*head, _HEAD + 1.5 * outline), ink)


def _arrowhead(x: float, y: float, across: int, down: int, size: float) -> list[Spot]:
    back, wide = size * 0.6, size * 0.8
    wings = [
        (x - across * back + side * down * wide, y - down * back + side * across * wide)
        for side in (-1, 1)
    ]
    return [(x + across * size, y + down * size), *wings]


def paint_home(sketch: Sketch, theme: Theme, layout: Layout, top: int, height: int) -> None:
    """A band behind the numbers of the home board."""
    left = layout.right_half if layout.home_on_right else layout.left_half
    sketch.box((left, top, HALF, height), theme.accent, 10)


@dataclass(frozen=True, slots=True)
class HomeLabel:
    """Lies on the arrow, across `HOME_LABEL_POINTS`."""

    text: str

    size = (len(HOME_LABEL_POINTS) * POINT, ROW)

    def paint(self, sketch: Sketch, theme: Theme) -> None:
        across = self.size[0]
        width = line(self.text, 30, across - 24).size[0] + 24
        sketch.box(((across - width) // 2, 7, width, ROW - 14), theme.panel, 16)
        sketch.write(across / 2, ROW / 2, self.text, 30, theme.accent, room=across - 24)
