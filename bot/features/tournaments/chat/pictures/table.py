"""A table of standings. A very long one runs in two columns, with only its first figures."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.features.tournaments.chat.pictures.sheet import TOP, titled
from bot.render.charts.plot import GOLD, GROUND, LABEL, MARGIN, MUTED, TEXT, WIDTH
from bot.render.drawing.colors import mix
from bot.render.drawing.sketch import Sketch

_LARGE_PRINT, _ONE_COLUMN = 20, 64
"""The most rows."""
_FIGURES_IN_TWO_COLUMNS = 3
_HEADING = 44
_STRIPE = mix(GROUND, TEXT, 0.07)
_OUT = mix(GROUND, TEXT, 0.52)
_UP, _DOWN = (110, 210, 130), (240, 120, 110)
_GUTTER = 16


class Row(NamedTuple):
    place: int
    name: str
    figures: tuple[int, ...]
    is_out: bool = False
    is_champion: bool = False
    division: str = ""
    move: int = 0
    """-1 for a place that is promoted, and 1 for one that is relegated."""


def draw_table(title: str, status: str, headings: Sequence[str], rows: Sequence[Row]) -> Sketch:
    columns = 1 + (len(rows) > _ONE_COLUMN)
    size, pitch = (36, 54) if len(rows) <= _LARGE_PRINT else (LABEL + 2, 42)
    cell = 150 if len(headings) < 4 else 132
    if columns > 1:
        size, cell, headings = LABEL - 2, 62, headings[:_FIGURES_IN_TWO_COLUMNS]
    deep = math.ceil(len(rows) / columns)
    width = (WIDTH - 2 * MARGIN - (columns - 1) * _GUTTER) // columns
    indent = 12 + round(size * 0.68) * len(str(max(row.place for row in rows) if rows else 0))
    parts = [rows[start : start + deep] for start in range(0, len(rows), deep or 1)]
    depth = max((len(part) * pitch + len(_headed(part)) * _HEADING for part in parts), default=0)
    sketch = titled(title, status, depth)
    for column, part in enumerate(parts):
        left, top, headed = MARGIN + column * (width + _GUTTER), TOP, _headed(part)
        edges = [left + width - 10 - cell * n for n in reversed(range(len(headings)))]
        for line, row in enumerate(part):
            if line in headed:
                room = edges[0] - cell - left
                sketch.write(left + 8, top + 22, row.division, LABEL, GOLD, "left", room)
                for edge, heading in zip(edges, headings, strict=True):
                    short = heading if columns == 1 else heading[:3]
                    sketch.write(edge, top + 22, short, LABEL - 4, MUTED, "right", cell - 6)
                top += _HEADING
            if line % 2 == 0:
                sketch.box((left, top, width, pitch), _STRIPE, 8)
            y, color = top + pitch / 2, GOLD if row.is_champion else _OUT if row.is_out else TEXT
            sketch.write(left + indent, y, str(row.place), size, MUTED, "right")
            start, end = left + indent + 12, edges[0] - 46
            if row.move:
                arrow, tint = ("↓", _DOWN) if row.move > 0 else ("↑", _UP)
                end -= 8 + round(sketch.write(end, y, arrow, size, tint, "right"))
            sketch.write(start, y, row.name, size, color, "left", end - start)
            for n, edge in enumerate(edges):
                sketch.write(edge, y, str(row.figures[n]), size, MUTED if n else color, "right")
            top += pitch
    return sketch


def _headed(rows: Sequence[Row]) -> set[int]:
    """Return the lines that have the headings above them: the first of each division."""
    return {n for n, row in enumerate(rows) if n == 0 or row.division != rows[n - 1].division}
