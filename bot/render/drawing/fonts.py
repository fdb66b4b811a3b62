"""The bundled fonts, and which of them can draw a character."""

import threading
from functools import lru_cache

from PIL import ImageFont, features

from bot.runtime.resources import folder

MAIN = "Inter-Bold.otf"
THIN = "DroidSansFallback.ttf"
"""Chinese, Japanese and Korean. It has no bold."""
FACES = (
    MAIN,
    "DejaVuSans-Bold.ttf",
    "NotoSansDevanagari-Bold.ttf",
    "NotoSansThai-Bold.ttf",
    THIN,
)
"""In order of preference."""

CAN_SHAPE = bool(features.check("raqm"))
"""Pillow joins and reorders letters only where the host has the FriBiDi library."""

FREETYPE = threading.RLock()
"""Held around every use of a font, because FreeType's faces are not safe to share."""

_NOT_A_CHARACTER = "\U0010ffff"


@lru_cache(maxsize=64)
def font(face: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(folder("assets") / "fonts" / face, size)


@lru_cache(maxsize=len(FACES))
def _probe(face: str) -> ImageFont.FreeTypeFont:
    path = folder("assets") / "fonts" / face
    return ImageFont.truetype(path, 16, layout_engine=ImageFont.Layout.BASIC)


def _look(face: str, character: str) -> tuple[float, bytes]:
    with FREETYPE:
        probe = _probe(face)
        return probe.getlength(character), bytes(probe.getmask(character))


@lru_cache(maxsize=len(FACES))
def _empty_box(face: str) -> tuple[float, bytes]:
    return _look(face, _NOT_A_CHARACTER)


@lru_cache(maxsize=8192)
def covers(face: str, character: str) -> bool:
    """Pillow does not say what a font lacks, but a font draws all it lacks the same way."""
    return character == " " or _look(face, character) != _empty_box(face)


def face_for(characters: str) -> str | None:
    """Return the best font that has every one of `characters`."""
    return next((face for face in FACES if all(covers(face, c) for c in characters)), None)
