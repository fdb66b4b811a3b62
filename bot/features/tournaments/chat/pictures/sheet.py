"""A sheet as tall as its content, under a tournament's name and how far it has got."""

from bot.render.charts.plot import GOLD, GROUND, LABEL, MARGIN, TEXT, WIDTH
from bot.render.drawing.sketch import Sketch

TOP = 132


def titled(title: str, status: str, depth: int) -> Sketch:
    sketch = Sketch.blank((WIDTH, TOP + depth + MARGIN), GROUND)
    sketch.write(MARGIN, 50, title, 42, TEXT, "left", WIDTH - 2 * MARGIN)
    sketch.write(MARGIN, 100, status, LABEL + 2, GOLD, "left", WIDTH - 2 * MARGIN)
    return sketch
