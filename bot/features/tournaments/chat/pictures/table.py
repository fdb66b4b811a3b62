"""A table of standings. A long one runs in columns, with only its first figure."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.features.tournaments.chat.pictures.sheet import TOP, titled
from bot.render.charts.plot import GOLD, GROUND, LABEL, MARGIN, MUTED, TEXT, WIDTH
from bot.render.drawing.colors import mix
from bot.render.drawing.sketch import Sketch

_ONE_COLUMN, _TWO_COLUMNS = 20, 64
_STRIPE = mix(GROUND, TEXT, 0.07)
_OUT = mix(GROUND, TEXT, 0.52)
_GUTTER = 16


class Row(NamedTuple):
    place: int
    name: str
    figures: tuple[int, ...]
    is_out: bool = False
    is_champion: bool = False


def draw_table(title: str, status: str, headings: Sequence[str], rows: Sequence[Row]) -> Sketch:
    columns = 1 + (len(rows) > _ONE_COLUMN) + (len(rows) > _TWO_COLUMNS)
    size, pitch, cell = (36, 54, 164) if columns == 1 else (LABEL, 42, 48)
    headings = headings if columns == 1 else headings[:1]
    deep = math.ceil(len(rows) / columns)
    width = (WIDTH - 2 * MARGIN - (columns - 1) * _GUTTER) // columns
    indent = 12 + round(size * 0.68) * len(str(len(rows)))
    sketch = titled(title, status, 44 + deep * pitch)
    for index, row in enumerate(rows):
        column, line = divmod(index, deep)
        left, top = MARGIN + column * (width + _GUTTER), TOP + 44 + line * pitch
        edges = [left + width - 10 - cell * n for n in reversed(range(len(headings)))]
        if line == 0:
            for edge, heading in zip(edges, headings, strict=True):
                room = cell - 16 if columns == 1 else width
                sketch.write(edge, TOP + 18, heading, LABEL, MUTED, "right", room)
        if line % 2 == 0:
            sketch.box((left, top, width, pitch), _STRIPE, 8)
        y, color = top + pitch / 2, GOLD if row.is_champion else _OUT if row.is_out else TEXT
        sketch.write(left + indent, y, str(row.place), size, MUTED, "right")
        start = left + indent + 12
        sketch.write(start, y, row.name, size, color, "left", edges[0] - 46 - start)
        for n, edge in enumerate(edges):
            sketch.write(edge, y, str(row.figures[n]), size, MUTED if n else color, "right")
    return sketch
