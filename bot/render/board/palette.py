"""A theme's colours and the blends between them that smooth edges need, 255 at most."""

import threading
from functools import lru_cache

from PIL import Image

from bot.render.drawing.colors import SHADOW, Ink, mix
from bot.render.drawing.sketch import EDGE_SHADES
from bot.render.themes import THEMES, Theme

UNUSED = 255
"""No colour has this index, so an animation can use it for "unchanged"."""


def _blends(theme: Theme) -> list[tuple[Ink, Ink, int]]:
    """Colours that meet on the board, and how many steps lead from one to the other."""
    black, white = theme.finishes
    blends = [
        (theme.panel, theme.text, 11),
        (theme.panel, theme.accent, 7),
        (theme.panel, theme.frame, 3),
        (theme.frame, theme.numbers, 8),
        (theme.felt, theme.lettering, 6),
        (theme.felt, theme.frame, 3),
        (theme.tray, SHADOW, 4),
        (theme.tray, theme.text, 5),
        (black.body, black.figure, 7),
        (white.body, white.figure, 7),
        (white.body, theme.accent, 3),
        (theme.hit, theme.panel, 4),
        (theme.hit, theme.text, 4),
    ]
    blends += [(theme.felt, point, 7) for point in theme.points]
    for finish in theme.finishes:
        blends += [(finish.body, tone, 3) for tone in (finish.groove, finish.shine)]
        blends += [(finish.body, finish.edge, 4)]
    for ground in (theme.felt, *theme.points, theme.frame):
        blends += [(ground, SHADOW, 10), (ground, theme.accent, 4), (ground, white.body, 5)]
    return blends


class Palette:
    """Pictures are held as 8-bit images of indexes into `colors`."""

    def __init__(self, theme: Theme) -> None:
        inks = dict.fromkeys(
            mix(start, end, step / steps)
            for start, end, steps in _blends(theme)
            for step in range(steps + 1)
        )
        self.colors = bytes(level for ink in list(inks)[:UNUSED] for level in ink)
        self._reference = Image.new("P", (1, 1))
        self._reference.putpalette(self.colors)
        # Pillow fills a table of nearest colours inside the reference as it goes.
        self._lock = threading.Lock()

    def index(self, picture: Image.Image) -> Image.Image:
        with self._lock:
            nearest = picture.quantize(palette=self._reference, dither=Image.Dither.NONE)
        return Image.frombytes("L", picture.size, nearest.tobytes())


@lru_cache(maxsize=len(THEMES))
def palette_of(theme: Theme) -> Palette:
    return Palette(theme)


@lru_cache(maxsize=64)
def shading(theme: Theme, ground: Ink, ink: Ink) -> bytes:
    """A table from how much of a pixel `ink` covers to that pixel's index."""
    ramp = bytes(level for cover in EDGE_SHADES for level in mix(ground, ink, cover / 255))
    return palette_of(theme).index(Image.frombytes("RGB", (256, 1), ramp)).tobytes()
