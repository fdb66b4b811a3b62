"""The match equity table."""

from collections.abc import Sequence

from bot.render.charts.plot import BLUE, GOLD, GROUND, LABEL, MARGIN, MUTED, TEXT, WIDTH, finished
from bot.render.drawing.colors import mix
from bot.render.drawing.sketch import Sketch
from bot.runtime.i18n import _

_TOP, _ROW = 140, 62


def match_equity_chart(equities: Sequence[Sequence[float]]) -> bytes:
    """Draw a square table, whose first row and column are for 1-away."""
    size = len(equities)
    sketch = Sketch.blank((WIDTH, _TOP + _ROW * (size + 1) + MARGIN), GROUND)
    sketch.write(MARGIN, 50, _("Match equity, in %"), 42, TEXT, "left")
    key = _("Down: the points you need. Across: your opponent's.")
    sketch.write(MARGIN, 104, key, LABEL, MUTED, "left")
    width = (WIDTH - 2 * MARGIN) // (size + 1)

    def write(row: int, column: int, text: str) -> None:
        x, y = MARGIN + width * (column + 0.5), _TOP + _ROW * (row + 0.5)
        sketch.write(x, y, text, 34, TEXT if row and column else GOLD)

    for row, chances in enumerate(equities, start=1):
        write(row, 0, str(row))
        write(0, row, str(row))
        for column, chance in enumerate(chances, start=1):
            shade = mix(GROUND, GOLD if chance > 0.5 else BLUE, 0.8 * abs(chance - 0.5))
            cell = MARGIN + width * column + 2, _TOP + _ROW * row + 2, width - 4, _ROW - 4
            sketch.box(cell, shade)
            write(row, column, f"{100 * chance:.0f}")
    return finished(sketch)
