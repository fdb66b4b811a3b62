"""Collects what goes on a board, band by band, so that a band seen before costs nothing."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from bot.render.board.layout import CUTS, ROWS, stacked
from bot.render.board.palette import palette_of, shading
from bot.render.board.sprites import Backdrop, Sprite, Tile
from bot.render.drawing import png
from bot.render.drawing.colors import Ink
from bot.render.drawing.lettering import line
from bot.render.drawing.sketch import Align, aligned
from bot.render.themes import Theme

_Stamp = tuple[Sprite, int, int]
_Label = tuple[Tile, int, int]
_BANDS = tuple(pairwise(CUTS))
_ROW_BANDS = {
    near: [CUTS.index(stacked(near, row)) for row in range(ROWS)] for near in (False, True)
}


class Canvas:
    def __init__(self, backdrop: Backdrop) -> None:
        self.theme = backdrop.theme
        self.backdrop = backdrop
        self._stamps: list[list[_Stamp]] = [[] for _ in _BANDS]
        self._labels: list[list[_Label]] = [[] for _ in _BANDS]

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        for band in range(bisect_right(CUTS, y) - 1, bisect_left(CUTS, y + sprite.size[1])):
            self._stamps[band].append((sprite, x, y))

    def pile(self, sprites: Sequence[Sprite], x: int, near: bool) -> None:
        """Stack sprites on the near or far point whose left edge is `x`. Each fills a band."""
        for band, sprite in zip(_ROW_BANDS[near], sprites, strict=False):
            self._stamps[band].append((sprite, x, CUTS[band]))

    def hang(self, sprite: Sprite, x: int, y: int) -> None:
        """Puts a sprite anywhere on a name plate, with `y` as its middle."""
        self._label(self.backdrop.tile(sprite, 0, 0), x, y, "left")

    def name(self, x: int, y: int, name: str, size: int, room: int) -> int:
        """Writes on a name plate, from `x` rightward. Returns the width taken."""
        tile = _name(self.theme, name, size, self.theme.text, room)
        self._label(tile, x, y, "left")
        return tile.width

    def figure(self, x: int, y: int, text: str, size: int, ink: Ink, room: int = 200) -> int:
        """Writes on a name plate, up to `x`. Unlike names, figures recur across matches."""
        tile = _figure(self.theme, text, size, ink, room)
        self._label(tile, x, y, "right")
        return tile.width

    def _label(self, tile: Tile, x: int, y: int, align: Align) -> None:
        corner = aligned(x, y, tile.size, align)
        self._labels[bisect_right(CUTS, y) - 1].append((tile, *corner))

    def indexes(self) -> Image.Image:
        """The picture as indexes into the theme's palette."""
        width, height = self.backdrop.size
        bands = zip(_BANDS, self._stamps, self._labels, strict=True)
        rows = b"".join(_drawn(self.backdrop, *band).tobytes() for band in bands)
        return Image.frombytes("L", (width + 1, height), rows).crop((1, 0, width + 1, height))

    def png(self, below: Image.Image | None = None, *, quickly: bool = False) -> bytes:
        """Return the picture as a file. `below` holds the indexes of more rows, to go under it."""
        bands = [
            png.compress(_drawn(self.backdrop, band, stamps, labels), quickly=quickly)
            if labels
            else _compressed(self.backdrop, band, tuple(stamps), quickly)
            for band, stamps, labels in zip(_BANDS, self._stamps, self._labels, strict=True)
        ]
        width, height = self.backdrop.size
        if below:
            bands.append(png.compress(png.rows(below), quickly=quickly))
            height += below.height
        return png.assemble((width, height), palette_of(self.theme).colors, bands)


def lettered(theme: Theme, text: str, size: int, ink: Ink, room: int) -> Tile:
    words = line(text, size, room)
    return Image.frombuffer(
        "L", words.size, words.coverage.translate(shading(theme, theme.panel, ink))
    )


_figure = lru_cache(maxsize=512)(lettered)
_name = lru_cache(maxsize=128)(lettered)


def _drawn(
    backdrop: Backdrop, band: tuple[int, int], stamps: Sequence[_Stamp], labels: list[_Label]
) -> Image.Image:
    tiles = [(backdrop.tile(sprite, x, y), x, y) for sprite, x, y in stamps]
    return backdrop.band(*band, tiles + labels)


@lru_cache(maxsize=1152)
def _compressed(
    backdrop: Backdrop, band: tuple[int, int], stamps: tuple[_Stamp, ...], quickly: bool
) -> png.Band:
    return png.compress(_drawn(backdrop, band, stamps, []), quickly=quickly)
