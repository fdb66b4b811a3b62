"""Ready-made pieces of a picture.

A sprite is painted once over its patch of the backdrop and reduced to the theme's palette. From
then on, drawing it over the same pixels anywhere is a plain copy. So sprites must not overlap.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol

from PIL import Image

from bot.render.board.palette import palette_of, shading
from bot.render.drawing import png
from bot.render.drawing.colors import Ink
from bot.render.drawing.sketch import Sketch
from bot.render.themes import Theme

_SMALL = 8000
"""Pixels. Larger tiles have a shorter cache, so that both are bounded in bytes."""

Tile = Image.Image
"""A rectangle of indexes into a theme's palette."""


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
        self.size = sketch.image.size
        self._rows = png.rows(palette_of(theme).index(sketch.image))
        self._patches: dict[tuple[int, int, tuple[int, int]], bytes] = {}
        self._distinct: dict[bytes, bytes] = {}

    def index_of(self, ink: Ink) -> int:
        return shading(self.theme, ink, ink)[0]

    def band(self, top: int, bottom: int, tiles: Iterable[tuple[Tile, int, int]]) -> Image.Image:
        """Return those rows as a PNG holds them, with each tile at its place."""
        rows = self._rows.crop((0, top, self._rows.width, bottom))
        paste = rows.im.paste  # `Image.paste` spends longer on its checks than on a tile's pixels
        for tile, x, y in tiles:
            width, height = tile.size
            paste(tile.im, (x + 1, y - top, x + 1 + width, y - top + height))
        return rows

    def tile(self, sprite: Sprite, x: int, y: int) -> Tile:
        """Return `sprite` as it looks at this place."""
        size = sprite.size
        cache = _small_tile if size[0] * size[1] <= _SMALL else _large_tile
        return cache(self.theme, sprite, self._patch(x, y, size))

    def _patch(self, x: int, y: int, size: tuple[int, int]) -> bytes:
        """Kept for good, since the layout has a fixed number of places. Most look alike."""
        pixels = self._patches.get((x, y, size))
        if pixels is None:
            pixels = self._rows.crop((x + 1, y, x + 1 + size[0], y + size[1])).tobytes()
            pixels = self._patches[x, y, size] = self._distinct.setdefault(pixels, pixels)
        return pixels


def _tile(theme: Theme, sprite: Sprite, patch: bytes) -> Tile:
    palette = palette_of(theme)
    ground = Image.frombytes("P", sprite.size, patch)
    ground.putpalette(palette.colors)
    sketch = Sketch(ground.convert("RGB"))
    sprite.paint(sketch, theme)
    return palette.index(sketch.image)


_small_tile = lru_cache(maxsize=1536)(_tile)
_large_tile = lru_cache(maxsize=96)(_tile)
