"""Reduces whatever a player calls themselves to what the fonts can draw properly."""

import re
import unicodedata
from functools import lru_cache

from bot.render.drawing import fonts

_LONGEST = 120
_MOST_MARKS = 3
"""On one letter. Enough for Hindi, Thai and Hebrew."""
_ACCENTS = "\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff"
_SCRIBBLE = re.compile(f"[{_ACCENTS}]{{2,}}|[\u0334-\u0338]")
"""Piled accents and strike-throughs are decoration that hides the letters."""
_BLANKS = frozenset("\u115f\u1160\u2800\ufffc\ufffd")
"""Count as letters or symbols, but show as nothing or as a box."""


def right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def _needs_shaping(character: str) -> bool:
    return right_to_left(character) or "\u0900" <= character <= "\u0dff"


def _invisible(character: str) -> bool:
    return (
        unicodedata.category(character).startswith("C")
        or character in _BLANKS
        or unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    )


def clusters(text: str) -> list[str]:
    """Split text into characters, each with the marks that sit on it."""
    found: list[str] = []
    for character in text:
        if not unicodedata.category(character).startswith("M"):
            found.append(character)
        elif found and found[-1] != " " and len(found[-1]) <= _MOST_MARKS:
            found[-1] += character
    return found


def _drawable(cluster: str) -> str:
    """The cluster, or else its bare letter, or else nothing."""
    if not fonts.CAN_SHAPE and _needs_shaping(cluster[0]):
        return ""
    return next((part for part in (cluster, cluster[0]) if fonts.face_for(part)), "")


@lru_cache(maxsize=2500)
def legible(text: str, otherwise: str) -> str:
    """Return `text` without what cannot be drawn, or `otherwise` if that is most of it."""
    # NFKC turns the decorative alphabets that are popular on Discord into plain letters.
    plain = " ".join(unicodedata.normalize("NFKC", text[:_LONGEST]).split())
    visible = "".join(character for character in plain if not _invisible(character))
    kept = " ".join("".join(map(_drawable, clusters(_SCRIBBLE.sub("", visible)))).split())
    enough = 2 * sum(map(str.isalnum, kept)) >= sum(map(str.isalnum, visible))
    return kept if kept and enough else otherwise
