"""Collects what goes on a board, band by band, so that a band seen before costs nothing."""

from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import pairwise

from PIL import Image

from bot.render.board.layout import CUTS
from bot.render.board.palette import palette_of, shading
from bot.render.board.sprites import Backdrop, Sprite
from bot.render.drawing import png
from bot.render.drawing.colors import Ink
from bot.render.drawing.lettering import line
from bot.render.drawing.sketch import Align, aligned
from bot.render.themes import Theme

_Stamp = tuple[Sprite, int, int]
_Label = tuple[Image.Image, int, int]
_BANDS = tuple(pairwise(CUTS))


class Canvas:
    def __init__(self, backdrop: Backdrop) -> None:
        self.theme = backdrop.theme
        self.backdrop = backdrop
        self._stamps: list[list[_Stamp]] = [[] for _ in _BANDS]
        self._labels: list[list[_Label]] = [[] for _ in _BANDS]

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        for band in range(bisect_right(CUTS, y) - 1, bisect_left(CUTS, y + sprite.size[1])):
            self._stamps[band].append((sprite, x, y))

    def hang(self, sprite: Sprite, x: int, y: int) -> None:
        """Puts a sprite anywhere on a name plate, with `y` as its middle."""
        self._label(self.backdrop.tile(sprite, 0, 0), x, y, "left")

    def name(self, x: int, y: int, name: str, size: int, room: int) -> int:
        """Writes on a name plate, from `x` rightward. Returns the width taken."""
        image = _name(self.theme, name, size, self.theme.text, room)
        self._label(image, x, y, "left")
        return image.width

    def figure(self, x: int, y: int, text: str, size: int, ink: Ink, room: int = 200) -> int:
        """Writes on a name plate, up to `x`. Unlike names, figures recur across matches."""
        image = _figure(self.theme, text, size, ink, room)
        self._label(image, x, y, "right")
        return image.width

    def _label(self, image: Image.Image, x: int, y: int, align: Align) -> None:
        self._labels[bisect_right(CUTS, y) - 1].append((image, *aligned(x, y, image.size, align)))

    def indexes(self) -> Image.Image:
        """The picture as indexes into the theme's palette."""
        picture = Image.new("L", self.backdrop.indexes.size)
        for band, stamps, labels in zip(_BANDS, self._stamps, self._labels, strict=True):
            picture.paste(_drawn(self.backdrop, band, stamps, labels), (-1, band[0]))
        return picture

    def png(self, below: Image.Image | None = None) -> bytes:
        """Return the picture as a file. `below` holds the indexes of more rows, to go under it."""
        bands = [
            png.compress(_drawn(self.backdrop, band, stamps, labels))
            if labels
            else _compressed(self.backdrop, band, tuple(stamps))
            for band, stamps, labels in zip(_BANDS, self._stamps, self._labels, strict=True)
        ]
        width, height = self.backdrop.indexes.size
        if below:
            bands.append(png.compress(png.rows(below, 0, below.height)))
            height += below.height
        return png.assemble((width, height), palette_of(self.theme).colors, bands)


def lettered(theme: Theme, text: str, size: int, ink: Ink, room: int) -> Image.Image:
    words = line(text, size, room)
    pixels = words.coverage.translate(shading(theme, theme.panel, ink))
    return Image.frombytes("L", words.size, pixels)


_figure = lru_cache(maxsize=512)(lettered)
_name = lru_cache(maxsize=128)(lettered)


def _drawn(
    backdrop: Backdrop, band: tuple[int, int], stamps: list[_Stamp], labels: list[_Label]
) -> Image.Image:
    rows = png.rows(backdrop.indexes, *band)
    tiles = [(backdrop.tile(sprite, x, y), x, y) for sprite, x, y in stamps]
    for tile, x, y in tiles + labels:
        left, top = x + 1, y - band[0]
        # `Image.paste` spends ten times as long on its checks as on a copy this small.
        rows.im.paste(tile.im, (left, top, left + tile.width, top + tile.height))
    return rows


@lru_cache(maxsize=1536)
def _compressed(backdrop: Backdrop, band: tuple[int, int], stamps: tuple[_Stamp, ...]) -> png.Band:
    return png.compress(_drawn(backdrop, band, list(stamps), []))
