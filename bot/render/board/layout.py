"""Where everything stands, in pixels. Point numbers are the viewer's."""

from dataclasses import dataclass

from bot.backgammon.rules import BAR

POINT = 66
"""The width of a point, the bar and a tray."""
ROW = 60
"""The height of a checker's place."""
ROWS = 5
HALF = 6 * POINT
RAIL = 12
PLATE = 60
"""The strip with a player's name."""
NUMBERS = 38
LANE = 80
"""The open felt between the two rows of points."""
SLAB = 17
"""The height of a checker lying in a tray."""

WIDTH = 2 * HALF + 2 * POINT + 3 * RAIL
FIELD = 2 * ROWS * ROW + LANE
TOP = PLATE + NUMBERS
BOTTOM = TOP + FIELD
HEIGHT = BOTTOM + NUMBERS + PLATE
MIDDLE = HEIGHT // 2
TRAY = ROWS * ROW + 8
CUTS = (
    0,
    PLATE,
    *range(TOP, TOP + (ROWS + 1) * ROW, ROW),
    *range(BOTTOM - ROWS * ROW, BOTTOM + ROW, ROW),
    HEIGHT - PLATE,
    HEIGHT,
)
"""Divide the picture into bands: a name plate, the numbers, each row of checkers, the middle."""


def stacked(near: bool, index: int, height: int = ROW, inset: int = 0) -> int:
    """The top of the `index`th thing piled from the viewer's edge, or from the far one."""
    return BOTTOM - inset - (index + 1) * height if near else TOP + inset + index * height


@dataclass(frozen=True, slots=True)
class Layout:
    """The left edge of each part of the board. The trays are on the home side."""

    home_on_right: bool

    @property
    def left_half(self) -> int:
        return RAIL if self.home_on_right else 2 * RAIL + POINT

    @property
    def bar(self) -> int:
        return self.left_half + HALF

    @property
    def right_half(self) -> int:
        return self.bar + POINT

    @property
    def tray(self) -> int:
        return WIDTH - RAIL - POINT if self.home_on_right else RAIL

    def point(self, point: int) -> int:
        from_home = point - 1 if is_near(point) else BAR - 1 - point
        column = 11 - from_home if self.home_on_right else from_home
        return self.left_half + (column + (column >= 6)) * POINT


def is_near(point: int) -> bool:
    return point <= 12
