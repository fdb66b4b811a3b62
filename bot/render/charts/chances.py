"""The winning chances through a match."""

from collections.abc import Sequence

from bot.backgammon.rules import Color
from bot.render.charts.plot import (
    GRID,
    HEIGHT,
    LABEL,
    MARGIN,
    MUTED,
    TEXT,
    WIDTH,
    Plot,
    finished,
    sheet,
)
from bot.render.drawing.colors import EBONY, IVORY, ink
from bot.render.drawing.names import legible
from bot.render.drawing.pieces import paint_checker
from bot.render.drawing.sketch import Sketch
from bot.runtime.i18n import _, format_number, pgettext

_BLACKS_SHARE = ink("08080c")
_WHITES_SHARE = ink("dcd8cc")


def chances_chart(
    chances: Sequence[float], game_starts: Sequence[int], names: tuple[str, str], title: str
) -> bytes:
    """Chart the winning chances through a match.

    `chances` are Black's, and `game_starts` are indexes into them. Black's share is the dark area
    below the line, and White's the light area above.
    """
    sketch = sheet(legible(title, _("Winning chances")))
    values = [min(1.0, max(0.0, chance)) for chance in chances] or [0.5]
    values *= 2 if len(values) == 1 else 1
    plot = Plot(sketch, 0, 1, len(values) - 1, top=160, bottom=HEIGHT - 64)
    width, height = plot.right - plot.left, plot.bottom - plot.top
    sketch.box((plot.left - 2, plot.top - 2, width + 4, height + 4), GRID)
    sketch.box((plot.left, plot.top, width, height), _WHITES_SHARE)
    path = plot.path(values)
    sketch.polygon(plot.under(path), _BLACKS_SHARE)
    for chance in (0, 0.5, 1):
        plot.rule(chance, format_number(chance, ".0%"), ink("80848c") if chance == 0.5 else GRID)
    _games(plot, game_starts)
    sketch.stroke(path, 5, ink("e89c10"))
    for color, x in zip(Color, (MARGIN, WIDTH // 2 + 16), strict=True):
        _player(sketch, x, color, names[color])
    return finished(sketch)


def _games(plot: Plot, starts: Sequence[int]) -> None:
    """Divides the games, and numbers as many as there is room for."""
    edges = [*(plot.x(start) for start in starts if 0 <= start <= plot.last), plot.right]
    y, free_from = plot.bottom + 32, 0.0
    if len(edges) > 1:
        # Translators: before the numbers of a match's games. In a chart, in about 8 letters.
        label = pgettext("axis", "Game")
        plot.sketch.write(MARGIN, y + 4, label, 26, MUTED, "left", plot.left - MARGIN)
    for number in range(1, len(edges)):
        start, middle = edges[number - 1], (edges[number - 1] + edges[number]) / 2
        if start > plot.left:
            divider = (round(start) - 1, plot.top, 2, plot.bottom - plot.top)
            plot.sketch.box(divider, ink("80848c"))
        if middle >= free_from:
            free_from = middle + plot.sketch.write(middle, y, str(number), LABEL, MUTED) + 20


def _player(sketch: Sketch, x: int, color: Color, name: str) -> None:
    sketch.disc(x + 21, 112, 21, MUTED)
    paint_checker(sketch, x + 21, 112, 19, (EBONY, IVORY)[color])
    sketch.write(x + 52, 112, legible(name, color.label), 32, TEXT, "left", 380)
