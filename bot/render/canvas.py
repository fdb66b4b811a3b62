"""Collects what goes on a board, band by band, so that a band seen before costs nothing."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from bot.render import png
from bot.render.layout import CUTS
from bot.render.lettering import line
from bot.render.palette import palette_of, shading
from bot.render.sketch import Align, aligned
from bot.render.themes import Ink
from bot.render.tiles import Backdrop, Sprite

_Stamp = tuple[Sprite, int, int]
_Label = tuple[Image.Image, int, int]
_BANDS = tuple(pairwise(CUTS))


class Canvas:
    def __init__(self, backdrop: Backdrop) -> None:
        self.theme = backdrop.theme
        self._backdrop = backdrop
        self._stamps: list[list[_Stamp]] = [[] for _ in _BANDS]
        self._labels: list[list[_Label]] = [[] for _ in _BANDS]

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        for band in range(bisect_right(CUTS, y) - 1, bisect_left(CUTS, y + sprite.size[1])):
            self._stamps[band].append((sprite, x, y))

    def hang(self, sprite: Sprite, x: int, y: int) -> None:
        """Puts a sprite anywhere on a name plate, with `y` as its middle."""
        self._label(self._backdrop.tile(sprite, 0, 0), x, y, "left")

    def write(
        self, x: int, y: int, text: str, size: int, ink: Ink, align: Align, room: int = 900
    ) -> int:
        """Puts text, too varied to keep as tiles, on a name plate. Returns the width taken."""
        words = line(text, size, room)
        pixels = words.coverage.translate(shading(self.theme, self.theme.panel, ink))
        self._label(Image.frombytes("L", words.size, pixels), x, y, align)
        return words.size[0]

    def _label(self, image: Image.Image, x: int, y: int, align: Align) -> None:
        self._labels[bisect_right(CUTS, y) - 1].append((image, *aligned(x, y, image.size, align)))

    def indexes(self) -> Image.Image:
        """The picture as indexes into the theme's palette."""
        picture = Image.new("L", self._backdrop.indexes.size)
        for band, stamps, labels in zip(_BANDS, self._stamps, self._labels, strict=True):
            picture.paste(_drawn(self._backdrop, band, stamps, labels), (-1, band[0]))
        return picture

    def png(self) -> bytes:
        bands = [
            png.compress(_drawn(self._backdrop, band, stamps, labels))
            if labels
            else _compressed(self._backdrop, band, tuple(stamps))
            for band, stamps, labels in zip(_BANDS, self._stamps, self._labels, strict=True)
        ]
        return png.assemble(self._backdrop.indexes.size, palette_of(self.theme).colors, bands)


def _drawn(
    backdrop: Backdrop, band: tuple[int, int], stamps: list[_Stamp], labels: list[_Label]
) -> Image.Image:
    rows = png.rows(backdrop.indexes, *band)
    tiles = [(backdrop.tile(sprite, x, y), x, y) for sprite, x, y in stamps]
    for tile, x, y in tiles + labels:
        rows.paste(tile, (x + 1, y - band[0]))
    return rows


@lru_cache(maxsize=1536)
def _compressed(backdrop: Backdrop, band: tuple[int, int], stamps: tuple[_Stamp, ...]) -> png.Band:
    return png.compress(_drawn(backdrop, band, list(stamps), []))
