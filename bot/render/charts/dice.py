"""A player's rolls beside those of fair dice."""

from collections.abc import Mapping

from bot.backgammon.rules import Dice
from bot.render.charts.plot import (
    BLUE,
    GOLD,
    GROUND,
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
from bot.render.drawing.colors import IVORY
from bot.render.drawing.pieces import paint_die
from bot.runtime.i18n import _, ngettext, pgettext


def dice_chart(counts: Mapping[Dice, int]) -> bytes:
    """Chart how often each face and doubles came, against what fair dice would give."""
    rolls = sum(counts.values())
    faces = [sum(n * dice.count(face) for dice, n in counts.items()) for face in range(1, 7)]
    doubles = sum(n for dice, n in counts.items() if dice.is_double)
    # Each bar is a share of its own expectation, so that one line serves for all.
    bars = [(count, rolls / 3) for count in faces] + [(doubles, rolls / 6)]
    shares = [count / expected if rolls else 0 for count, expected in bars]
    sketch = sheet(ngettext("{n} roll", "{n} rolls", rolls), "- - -  " + _("expected"))
    plot = Plot(sketch, 0, max(1.1, *shares), 0, top=140, bottom=HEIGHT - 150)
    centres = [MARGIN + 58 + 122 * column for column in range(6)] + [WIDTH - MARGIN - 72]
    for face, x, (count, _expected), share in zip(range(1, 8), centres, bars, shares, strict=True):
        top = min(round(plot.y(share)), plot.bottom - 3)
        sketch.box((x - 42, top, 84, plot.bottom - top), BLUE if face <= 6 else GOLD)
        sketch.write(x, 112, str(count), 32, TEXT, room=118)
        if face <= 6:
            paint_die(sketch, x, plot.bottom + 48, 64, face, IVORY)
    # Translators: two equal dice, and not the cube. In a chart, in about 10 letters.
    label = pgettext("dice", "doubles")
    sketch.write(centres[-1], plot.bottom + 48, label, LABEL, TEXT, room=170)
    for x in range(MARGIN, WIDTH - MARGIN, 28):
        sketch.box((x - 1, round(plot.y(1)) - 3, 20, 7), GROUND)
        sketch.box((x, round(plot.y(1)) - 2, 18, 5), TEXT)
    # Translators: doubles are two equal dice. In a chart, in about 70 letters.
    fair = _(
        "Fair dice average {faces} of each face and {doubles} doubles",
        faces=round(rolls / 3),
        doubles=round(rolls / 6),
    )
    sketch.write(WIDTH / 2, HEIGHT - 34, fair, LABEL, MUTED)
    return finished(sketch)
