"""Builds a picture from ready-made tiles, which is what makes a board quick to draw.

A sprite is painted once over its patch of the backdrop and reduced to the theme's palette. From
then on, drawing it over the same pixels anywhere is a plain copy. So sprites must not overlap.
"""

import io
from functools import lru_cache
from typing import Protocol

from PIL import Image

from bot.render.lettering import line
from bot.render.palette import palette_of, shading
from bot.render.sketch import Align, Sketch, aligned
from bot.render.themes import Ink, Theme

_SMALL = 5000
"""Pixels. Larger tiles have a shorter cache, so that both are bounded in bytes."""


class Sprite(Protocol):
    """A frozen value: equal sprites paint the same."""

    @property
    def size(self) -> tuple[int, int]: ...

    def paint(self, sketch: Sketch, theme: Theme) -> None: ...

    def __hash__(self) -> int: ...


class Backdrop:
    """What lies under the sprites."""

    def __init__(self, theme: Theme, sketch: Sketch) -> None:
        self.theme = theme
        self.indexes = palette_of(theme).index(sketch.image)
        self._patches: dict[tuple[int, int, tuple[int, int]], bytes] = {}
        self._distinct: dict[bytes, bytes] = {}

    def patch(self, x: int, y: int, size: tuple[int, int]) -> bytes:
        """Kept for good, since the layout has a fixed number of places. Most look alike."""
        pixels = self._patches.get((x, y, size))
        if pixels is None:
            pixels = self.indexes.crop((x, y, x + size[0], y + size[1])).tobytes()
            pixels = self._patches[x, y, size] = self._distinct.setdefault(pixels, pixels)
        return pixels


def _tile(theme: Theme, sprite: Sprite, patch: bytes) -> Image.Image:
    palette = palette_of(theme)
    sketch = Sketch(palette.colored(Image.frombytes("L", sprite.size, patch)).convert("RGB"))
    sprite.paint(sketch, theme)
    return palette.index(sketch.image)


_small_tile = lru_cache(maxsize=1536)(_tile)
_large_tile = lru_cache(maxsize=160)(_tile)


class Canvas:
    def __init__(self, backdrop: Backdrop) -> None:
        self.theme = backdrop.theme
        self.indexes = backdrop.indexes.copy()
        self._backdrop = backdrop

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        size = sprite.size
        tile = _small_tile if size[0] * size[1] <= _SMALL else _large_tile
        self.indexes.paste(tile(self.theme, sprite, self._backdrop.patch(x, y, size)), (x, y))

    def hang(self, sprite: Sprite, x: int, y: int) -> None:
        """Stamps anywhere on the plain panel, with `y` as the middle."""
        tile = _large_tile(self.theme, sprite, self._backdrop.patch(0, 0, sprite.size))
        self.indexes.paste(tile, aligned(x, y, sprite.size, "left"))

    def write(
        self, x: int, y: int, text: str, size: int, ink: Ink, align: Align, room: int = 900
    ) -> int:
        """For text too varied to keep as tiles, on the plain panel. Returns the width taken."""
        words = line(text, size, room)
        pixels = words.coverage.translate(shading(self.theme, self.theme.panel, ink))
        self.indexes.paste(
            Image.frombytes("L", words.size, pixels), aligned(x, y, words.size, align)
        )
        return words.size[0]


def png(indexes: Image.Image, theme: Theme) -> bytes:
    file = io.BytesIO()
    palette_of(theme).colored(indexes).save(file, "PNG", compress_level=1)
    return file.getvalue()
