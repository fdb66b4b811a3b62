"""Brings what keyboards, books and Markdown make of a move down to one plain alphabet."""

import re
import unicodedata
from functools import lru_cache

_SAME_AS = {
    **dict.fromkeys("\"'`′‵„‚ʼ「」『』_", " "),
    **dict.fromkeys(",;.&+|•·・、。،؛", ","),
    **dict.fromkeys("−⁃─➖~ー", "-"),
    **dict.fromkeys("×✕✖⨯х", "x"),
    **dict.fromkeys("▶►▸⟩〉", ">"),
    **dict.fromkeys("[{【", "("),
    **dict.fromkeys("]}】", ")"),
    "о": "o",
    "÷": "/",
}
# Only beside the mark that joins a step, since most of these are everyday words too.
_BAR = re.compile(r"(?<![^\W\d])(?:barre|barra|μπ[άα]ρα|バー)(?= ?[-/>→ー])")
_OFF = re.compile(
    r"([-/>→ー] ?)(?:raus|aus|ab|sortie?|dehors|fuera|[έε]ξω|d[ıi][şs]ar[ıi]|topla|オフ)(?![^\W\d])"
)
_INVISIBLE = ("Cf", "Mn", "Me")
_SUPERSCRIPT = re.compile(r"(?<=[\d*])[²³⁴](?!\s*[⁄/])")
_ESCAPE = re.compile(r"\\(?=[^\w\s]|_)")
_EMPHASIS = re.compile(r"(?<![^ ])(\*{1,3})(?=[\w(])(.+?\**)\1(?![^ ,!?])")


def normalize(text: str) -> str:
    """Lower case, ASCII digits, English words, and one character for each kind of mark."""
    if not text.isascii():
        # Unicode would fold these into the digits beside them and so name another point.
        text = _SUPERSCRIPT.sub(r"(\g<0>)", text)
        text = "".join(f" {c} " if _is_fraction(c) else c for c in text)
        text = unicodedata.normalize("NFKC", text)
    if text.count("~~") > 1:
        return text  # struck through, so taken back: left as it is, it reads as no move
    text = _OFF.sub(r"\1off", _BAR.sub("bar", _ESCAPE.sub("", text.casefold())))
    text = "".join(map(_plain_character, text))
    return _EMPHASIS.sub(r"\2", re.sub(" +", " ", text))


def _is_fraction(character: str) -> bool:
    return unicodedata.decomposition(character).startswith("<fraction>")


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    if character in _SAME_AS:
        return _SAME_AS[character]
    category, name = unicodedata.category(character), unicodedata.name(character, "")
    if character.isspace() or category in ("Pi", "Pf"):
        return " "
    if category in _INVISIBLE:
        return ""
    if category == "Nd":
        return str(unicodedata.decimal(character))
    if category == "Pd":
        return "-"
    if category[0] in "PS":
        words = name.split()
        if "SOLIDUS" in words or "SLASH" in words:
            return "/"
        if "ASTERISK" in words or "STAR" in words:
            return "*"
        if "ARROW" in name and "RIGHT" in name and "LEFT" not in name:
            return ">"
    return character
