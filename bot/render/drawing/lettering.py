"""Sets one line of text, in as many fonts as it needs, within a given width."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw
from zlib_ng import zlib_ng as zlib

from bot.render.drawing.fonts import FREETYPE, MAIN, THIN, covers, face_for, font
from bot.render.drawing.names import clusters, right_to_left

_SHRINK_TO = 0.75
_MARGIN = 2
_EMBOLDEN = 0.5
_LEADING = 1.4
_CAP_HEIGHT = 0.727


class Line(NamedTuple):
    """Capitals are centred in the height. Deflated, so that thousands of names fit in a cache."""

    size: tuple[int, int]
    deflated: bytes
    cut_short: bool

    @property
    def coverage(self) -> bytes:
        return zlib.decompress(self.deflated)


class _Run(NamedTuple):
    face: str
    text: str
    width: float
    direction: Literal["rtl"] | None


def _runs(text: str, size: int) -> list[_Run]:
    """Stretches in one font each, from left to right."""
    backwards = next((right_to_left(c) for c in text if c.isalpha()), False)
    stretches: list[tuple[str, str]] = []
    for cluster in clusters(text):
        face = face_for(cluster) or MAIN
        if stretches:
            # Spaces and digits stay with the word before them, so that a phrase is shaped whole.
            last, so_far = stretches[-1]
            if face == last or (not cluster[0].isalpha() and all(covers(last, c) for c in cluster)):
                stretches[-1] = (last, so_far + cluster)
                continue
        stretches.append((face, cluster))
    direction: Literal["rtl"] | None = "rtl" if backwards else None
    runs = [
        _Run(face, part, font(face, size).getlength(part, direction=direction), direction)
        for face, part in stretches
    ]
    return runs[::-1] if backwards else runs


def _width(runs: list[_Run]) -> int:
    return math.ceil(sum(run.width for run in runs)) + 2 * _MARGIN


def _fitted(text: str, size: int, room: int) -> tuple[list[_Run], int, bool]:
    """Too long a line is first set smaller, then cut short."""
    runs = _runs(text, size)
    if _width(runs) > room:
        size = max(round(size * _SHRINK_TO), size * room // _width(runs) - 1)
        runs = _runs(text, size)
    kept, cut_short = clusters(text), _width(runs) > room
    while _width(runs) > room and kept:
        del kept[min(len(kept) - 1, len(kept) * room // _width(runs)) :]
        runs = _runs("".join(kept).rstrip() + "…", size)
    return runs, size, cut_short


@lru_cache(maxsize=2500)
def line(text: str, size: int, room: int = 900) -> Line:
    """Text from outside must have been through `names.legible`."""
    height = round(size * _LEADING)
    with FREETYPE:
        runs, size, cut_short = _fitted(text, size, room)
        mask = Image.new("L", (_width(runs), height))
        draw = ImageDraw.Draw(mask)
        x: float = _MARGIN
        baseline = round((height + size * _CAP_HEIGHT) / 2)
        for run in runs:
            draw.text(
                (round(x), baseline),
                run.text,
                fill=255,
                font=font(run.face, size),
                anchor="ls",
                direction=run.direction,
                stroke_width=_EMBOLDEN if run.face == THIN else 0,
            )
            x += run.width
    # The copy frees zlib's large buffer whole. Kept, each would leave a hole in the heap.
    return Line(mask.size, bytes(memoryview(zlib.compress(mask.tobytes()))), cut_short)
