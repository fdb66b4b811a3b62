"""Smooth shapes in full colour. Pillow's own have jagged edges, so each is drawn large first."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from PIL import Image, ImageDraw

from bot.render.drawing.colors import Ink
from bot.render.drawing.lettering import line

Box = tuple[int, int, int, int]
"""Left, top, width and height."""
Spot = tuple[float, float]
Align = Literal["left", "centre", "right"]

_ZOOM = 4
EDGE_SHADES = [round(cover / 85) * 85 for cover in range(256)]
"""Rounds how much of a pixel is covered to thirds. Finer shades only make the file larger."""


def aligned(x: float, y: float, size: tuple[int, int], align: Align) -> tuple[int, int]:
    """Return the corner of something whose middle is at height `y`."""
    share = {"left": 0, "centre": 0.5, "right": 1}[align]
    return round(x - size[0] * share), round(y - size[1] / 2)


@lru_cache(maxsize=96)
def _ring(radius: float, width: float, dashes: int) -> Image.Image:
    half = math.ceil(radius)
    large = Image.new("L", (2 * half * _ZOOM,) * 2)
    low, high = (half - radius) * _ZOOM, (half + radius) * _ZOOM - 1
    draw = ImageDraw.Draw(large)
    if not dashes:
        draw.ellipse((low, low, high, high), outline=255, width=round(width * _ZOOM))
    for dash in range(dashes):
        # A wider ring has longer dashes, so that it outlines a narrower one all round.
        middle, reach = 360 * dash / dashes, math.degrees((4 + width / 2) / radius)
        start, end = middle - reach, middle + reach
        draw.arc((low, low, high, high), start, end, 255, round(width * _ZOOM))
    return large.reduce(_ZOOM)


class Sketch:
    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @classmethod
    def blank(cls, size: tuple[int, int], ground: Ink) -> "Sketch":
        return cls(Image.new("RGB", size, ground))

    def fill(self, mask: Image.Image, x: int, y: int, ink: Ink, opacity: float = 1) -> None:
        mask = mask.point(EDGE_SHADES)
        if opacity < 1:
            mask = Image.blend(Image.new("L", mask.size), mask, opacity)
        self.image.paste(ink, (x, y), mask)

    def disc(self, x: int, y: int, radius: float, ink: Ink, opacity: float = 1) -> None:
        self.ring(x, y, radius, radius, ink, opacity)

    def ring(
        self,
        x: int,
        y: int,
        radius: float,
        width: float,
        ink: Ink,
        opacity: float = 1,
        dashes: int = 0,
    ) -> None:
        mask = _ring(radius, width, dashes)
        self.fill(mask, x - mask.width // 2, y - mask.height // 2, ink, opacity)

    def box(self, box: Box, ink: Ink, radius: int = 0, opacity: float = 1) -> None:
        x, y, width, height = box
        mask = Image.new("L", (width, height), 255)
        if radius:
            disc = _ring(radius, radius, 0)
            for left, to_left in ((0, 0), (radius, width - radius)):
                for top, to_top in ((0, 0), (radius, height - radius)):
                    corner = disc.crop((left, top, left + radius, top + radius))
                    mask.paste(corner, (to_left, to_top))
        self.fill(mask, x, y, ink, opacity)

    def polygon(self, spots: Sequence[Spot], ink: Ink, opacity: float = 1) -> None:
        self._trace(spots, 0, ink, opacity)

    def stroke(self, spots: Sequence[Spot], width: float, ink: Ink) -> None:
        self._trace(spots, width, ink, 1)

    def _trace(self, spots: Sequence[Spot], width: float, ink: Ink, opacity: float) -> None:
        """A line through `spots`, or with no width the area inside them."""
        xs, ys = zip(*spots, strict=True)
        left, top = math.floor(min(xs) - width), math.floor(min(ys) - width)
        size = math.ceil(max(xs) + width) - left + 1, math.ceil(max(ys) + width) - top + 1
        large = Image.new("L", (size[0] * _ZOOM, size[1] * _ZOOM))
        draw = ImageDraw.Draw(large)
        path = [((x - left) * _ZOOM, (y - top) * _ZOOM) for x, y in spots]
        if width:
            draw.line(path, 255, round(width * _ZOOM))
            for joint in path:
                draw.circle(joint, width * _ZOOM / 2 - 0.5, 255)
        else:
            draw.polygon(path, 255)
        self.fill(large.reduce(_ZOOM), left, top, ink, opacity)

    def write(
        self,
        x: float,
        y: float,
        text: str,
        size: int,
        ink: Ink,
        align: Align = "centre",
        room: int = 900,
    ) -> int:
        """Returns the width taken."""
        words = line(text, size, room)
        mask = Image.frombytes("L", words.size, words.coverage)
        self.fill(mask, *aligned(x, y, words.size, align), ink)
        return mask.width
