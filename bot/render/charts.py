"""Charts of a player's rating, their dice, and the chances through a match."""

import math
from collections.abc import Mapping, Sequence

from bot.render.checkers import paint_checker
from bot.render.dice import paint_die
from bot.render.names import legible
from bot.render.plot import (
    BLUE,
    GOLD,
    GRID,
    GROUND,
    HEIGHT,
    LABEL,
    MARGIN,
    MUTED,
    TEXT,
    WIDTH,
    Plot,
    finished,
    round_step,
    sheet,
)
from bot.render.sketch import Sketch
from bot.render.themes import EBONY, IVORY, ink
from bot.rules import Color, Dice

_BLACKS_SHARE = ink("08080c")
_WHITES_SHARE = ink("dcd8cc")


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


def dice_chart(counts: Mapping[Dice, int]) -> bytes:
    """Each face, and doubles, against what fair dice would give."""
    rolls = sum(counts.values())
    faces = [sum(n * dice.count(face) for dice, n in counts.items()) for face in range(1, 7)]
    doubles = sum(n for dice, n in counts.items() if dice.is_double)
    # Each bar is a share of its own expectation, so that one line serves for all.
    bars = [(count, rolls / 3) for count in faces] + [(doubles, rolls / 6)]
    shares = [count / expected if rolls else 0 for count, expected in bars]
    sketch = sheet("1 roll" if rolls == 1 else f"{rolls:,} rolls", "- - -  expected")
    plot = Plot(sketch, 0, max(1.1, *shares), 0, top=140, bottom=HEIGHT - 150)
    centres = [MARGIN + 58 + 122 * column for column in range(6)] + [WIDTH - MARGIN - 72]
    for face, x, (count, _), share in zip(range(1, 8), centres, bars, shares, strict=True):
        top = min(round(plot.y(share)), plot.bottom - 3)
        sketch.box((x - 42, top, 84, plot.bottom - top), BLUE if face <= 6 else GOLD)
        sketch.write(x, 112, str(count), 32, TEXT, room=118)
        if face <= 6:
            paint_die(sketch, x, plot.bottom + 48, 64, face, IVORY)
    sketch.write(centres[-1], plot.bottom + 48, "doubles", LABEL, TEXT)
    for x in range(MARGIN, WIDTH - MARGIN, 28):
        sketch.box((x - 1, round(plot.y(1)) - 3, 20, 7), GROUND)
        sketch.box((x, round(plot.y(1)) - 2, 18, 5), TEXT)
    fair = f"Fair dice average {rolls / 3:,.0f} of each face and {rolls / 6:,.0f} doubles"
    sketch.write(WIDTH / 2, HEIGHT - 34, fair, LABEL, MUTED)
    return finished(sketch)


def chances_chart(
    chances: Sequence[float], game_starts: Sequence[int], names: tuple[str, str], title: str
) -> bytes:
    """`chances` are Black's, and `game_starts` are indexes into them.

    Black's share is the dark area below the line, and White's the light area above.
    """
    sketch = sheet(legible(title, "Winning chances"))
    values = [min(1.0, max(0.0, chance)) for chance in chances] or [0.5]
    values *= 2 if len(values) == 1 else 1
    plot = Plot(sketch, 0, 1, len(values) - 1, top=160, bottom=HEIGHT - 64)
    width, height = plot.right - plot.left, plot.bottom - plot.top
    sketch.box((plot.left - 2, plot.top - 2, width + 4, height + 4), GRID)
    sketch.box((plot.left, plot.top, width, height), _WHITES_SHARE)
    path = plot.path(values)
    sketch.polygon(plot.under(path), _BLACKS_SHARE)
    for chance in (0, 0.5, 1):
        plot.rule(chance, f"{chance:.0%}", ink("80848c") if chance == 0.5 else GRID)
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
        plot.sketch.write(MARGIN, y + 4, "Game", 26, MUTED, "left")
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
