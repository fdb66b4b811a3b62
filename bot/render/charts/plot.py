"""What the charts share: a titled sheet with a scaled area to draw in."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.render.drawing.colors import Ink, ink, mix
from bot.render.drawing.sketch import Sketch, Spot

WIDTH, HEIGHT = 960, 620
MARGIN = 32
LABEL = 30
"""The smallest text, still 10 pixels high on a phone."""

GROUND = ink("1c2028")
TEXT = ink("f8f4ec")
MUTED = mix(GROUND, TEXT, 0.7)
GRID = mix(GROUND, TEXT, 0.16)
GOLD = ink("fcc840")
BLUE = ink("68b0e8")


def sheet(title: str, aside: str = "") -> Sketch:
    sketch = Sketch.blank((WIDTH, HEIGHT), GROUND)
    taken = sketch.write(WIDTH - MARGIN, 54, aside, LABEL, MUTED, "right", WIDTH // 2)
    sketch.write(MARGIN, 50, title, 42, TEXT, "left", WIDTH - 2 * MARGIN - taken - 16)
    return sketch


def finished(sketch: Sketch) -> bytes:
    file = io.BytesIO()
    sketch.image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def round_step(span: float, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20 and so on that crosses `span` in `most` steps."""
    power = 10 ** max(0, math.floor(math.log10(max(span, 1) / most)))
    return int(next(step for step in (1, 2, 5, 10) if step * power * most >= span) * power)


@dataclass(frozen=True, slots=True)
class Plot:
    """Shows `low` to `high` upward and 0 to `last` across."""

    sketch: Sketch
    low: float
    high: float
    last: int
    left: int = 136
    right: int = WIDTH - MARGIN - 24
    top: int = 116
    bottom: int = HEIGHT - 76

    def x(self, index: float) -> float:
        return self.left + (self.right - self.left) * index / max(self.last, 1)

    def y(self, value: float) -> float:
        return self.bottom - (self.bottom - self.top) * (value - self.low) / (self.high - self.low)

    def rule(self, value: float, label: str, color: Ink = GRID) -> None:
        y = round(self.y(value))
        self.sketch.box((self.left, y - 1, self.right - self.left, 2), color)
        self.sketch.write(self.left - 14, y, label, LABEL, MUTED, "right")

    def path(self, values: Sequence[float]) -> list[Spot]:
        """Return a line's points. Where values crowd, only each few pixels' extremes are kept."""
        size = max(1, 4 * len(values) // (self.right - self.left))
        kept = {0, len(values) - 1}
        for start in range(0, len(values), size):
            group = range(start, min(start + size, len(values)))
            kept |= {min(group, key=values.__getitem__), max(group, key=values.__getitem__)}
        return [(self.x(index), self.y(values[index])) for index in sorted(kept)]

    def under(self, path: list[Spot]) -> list[Spot]:
        return [*path, (path[-1][0], self.bottom), (path[0][0], self.bottom)]
