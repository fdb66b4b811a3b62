"""A player's rating and their error rate, match by match."""

import math
from collections.abc import Sequence
from statistics import fmean

from bot.render.charts.plot import (
    BLUE,
    GOLD,
    GROUND,
    LABEL,
    MUTED,
    Plot,
    finished,
    round_step,
    sheet,
)
from bot.runtime.i18n import _, format_number, ngettext

_AVERAGED = 5


def rating_chart(ratings: Sequence[float]) -> bytes:
    """Chart the starting rating, and then the rating after each match."""
    matches = len(ratings) - 1
    sketch = sheet(
        _("Rating {rating}", rating=f"{ratings[-1]:.0f}"),
        ngettext(
            "peak {peak} · {n} match",
            "peak {peak} · {n} matches",
            matches,
            peak=f"{max(ratings):.0f}",
        ),
    )
    step = round_step(max(max(ratings) - min(ratings), 10), 4)
    low = step * math.floor((min(ratings) - 1) / step)
    high = step * math.ceil((max(ratings) + 1) / step)
    plot = Plot(sketch, low, high, matches)
    _axes(plot, range(low, high + 1, step), first=0)
    path = plot.path(ratings)
    sketch.polygon(plot.under(path), GOLD, 0.14)
    sketch.stroke(path, 6 if matches < 150 else 4, GOLD)
    for x, y in path if matches <= 30 else path[-1:]:
        sketch.disc(round(x), round(y), 11, GROUND)
        sketch.disc(round(x), round(y), 8, GOLD)
    return finished(sketch)


def pr_chart(prs: Sequence[float]) -> bytes:
    """Chart each match's PR as a dot, oldest first, and the average of the last few as a line."""
    averages = [fmean(prs[max(0, end - _AVERAGED) : end]) for end in range(1, len(prs) + 1)]
    sketch = sheet(
        # Translators: a chart's title, in about 22 letters. PR, an error rate, stays "PR".
        _("Recent PR {pr}", pr=format_number(averages[-1], ".1f")),
        _("lower is better"),
    )
    step = round_step(max(*prs, 4), 4)
    high = step * (math.floor(max(*prs, 3) / step) + 1)
    plot = Plot(sketch, 0, high, len(prs) - 1)
    _axes(plot, range(0, high + 1, step), first=1)
    for x, y in plot.path(prs):
        sketch.disc(round(x), round(y), 8 if len(prs) <= 60 else 4, BLUE)
    path = plot.path(averages)
    sketch.stroke(path, 6, GOLD)
    sketch.disc(round(path[-1][0]), round(path[-1][1]), 10, GOLD)
    return finished(sketch)


def _axes(plot: Plot, values: range, first: int) -> None:
    """Draw the axes. `first` is the number of the match at the left edge."""
    for value in values:
        plot.rule(value, str(value))
    step = round_step(plot.last + first, 6)
    for match in range(first * step, plot.last + first + 1, step):
        plot.sketch.write(plot.x(match - first), plot.bottom + 36, str(match), LABEL, MUTED)
