"""A player's rating, match by match."""

import math
from collections.abc import Sequence

from bot.render.charts.plot import (
    GOLD,
    GROUND,
    LABEL,
    MUTED,
    Plot,
    finished,
    round_step,
    sheet,
)


def rating_chart(ratings: Sequence[float]) -> bytes:
    """`ratings` holds the starting rating, then the rating after each match."""
    matches = len(ratings) - 1
    played = "1 match" if matches == 1 else f"{matches:,} matches"
    sketch = sheet(f"Rating {ratings[-1]:.0f}", f"peak {max(ratings):.0f} · {played}")
    step = round_step(max(max(ratings) - min(ratings), 10), 4)
    low = step * math.floor((min(ratings) - 1) / step)
    high = step * math.ceil((max(ratings) + 1) / step)
    plot = Plot(sketch, low, high, matches)
    for value in range(low, high + 1, step):
        plot.rule(value, str(value))
    for index in range(0, matches + 1, round_step(matches, 6)):
        sketch.write(plot.x(index), plot.bottom + 36, str(index), LABEL, MUTED)
    path = plot.path(ratings)
    sketch.polygon(plot.under(path), GOLD, 0.14)
    sketch.stroke(path, 6 if matches < 150 else 4, GOLD)
    for x, y in path if matches <= 30 else path[-1:]:
        sketch.disc(round(x), round(y), 11, GROUND)
        sketch.disc(round(x), round(y), 8, GOLD)
    return finished(sketch)
