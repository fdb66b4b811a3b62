"""The empty board."""

from functools import lru_cache

from bot.backgammon.rules import BAR, HOME
from bot.render.board.guide import paint_home, paint_route
from bot.render.board.layout import (
    BOTTOM,
    FIELD,
    HALF,
    HEIGHT,
    NUMBERS,
    PLATE,
    POINT,
    ROW,
    ROWS,
    TOP,
    TRAY,
    WIDTH,
    Layout,
    is_near,
)
from bot.render.board.sprites import Backdrop
from bot.render.drawing.colors import SHADOW, Ink
from bot.render.drawing.sketch import Box, Sketch
from bot.render.themes import THEMES, Theme

_POINT_LENGTH = ROWS * ROW - 12


@lru_cache(maxsize=4 * len(THEMES))
def empty_board(theme: Theme, layout: Layout, guide: bool) -> Backdrop:
    sketch = Sketch.blank((WIDTH, HEIGHT), theme.panel)
    _frame(sketch, theme)
    halves = [(x, TOP, HALF, FIELD) for x in (layout.left_half, layout.right_half)]
    trays = [(layout.tray, y, POINT, TRAY) for y in (TOP, BOTTOM - TRAY)]
    for half in halves:
        sketch.box(half, theme.felt)
    for tray in trays:
        sketch.box(tray, theme.tray)
    if guide:
        paint_home(sketch, theme, layout, BOTTOM + 3, NUMBERS - 5)
    for point in range(1, BAR):
        number = theme.panel if guide and point <= HOME else theme.numbers
        _point(sketch, theme, layout.point(point), point, number)
    for well in halves + trays:
        _sink(sketch, well)
    sketch.box((layout.bar + POINT // 2 - 1, PLATE, 2, HEIGHT - 2 * PLATE), SHADOW, opacity=0.3)
    if guide:
        paint_route(sketch, theme, layout)
    return Backdrop(theme, sketch)


def _frame(sketch: Sketch, theme: Theme) -> None:
    height = HEIGHT - 2 * PLATE
    sketch.box((0, PLATE, WIDTH, height), theme.frame, 14)
    sketch.box((0, PLATE, WIDTH, height), theme.numbers, 14, opacity=0.25)
    sketch.box((0, PLATE + 2, WIDTH, height - 2), theme.frame, 14)


def _point(sketch: Sketch, theme: Theme, x: int, point: int, number: Ink) -> None:
    base, inward = (BOTTOM, -1) if is_near(point) else (TOP, 1)
    middle = x + POINT / 2
    corners = [(x + 1, base), (middle, base + inward * _POINT_LENGTH), (x + POINT - 1, base)]
    sketch.polygon(corners, theme.points[point % 2])
    sketch.write(middle, base - inward * NUMBERS / 2, str(point), 30, number)


def _sink(sketch: Sketch, well: Box) -> None:
    """The shade that the frame casts into a well."""
    x, y, width, height = well
    sketch.box((x, y, width, 3), SHADOW, opacity=0.2)
    sketch.box((x, y, width, 6), SHADOW, opacity=0.1)
    for edge in (x - 2, x + width):
        sketch.box((edge, y - 2, 2, height + 4), SHADOW, opacity=0.4)
    for edge in (y - 2, y + height):
        sketch.box((x, edge, width, 2), SHADOW, opacity=0.4)
