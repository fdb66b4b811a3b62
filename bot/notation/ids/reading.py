"""Reads a pasted position ID of either kind."""

import re
import unicodedata

from bot.notation.ids.gnubg_id import read_gnubg_id
from bot.notation.ids.xgid import EXAMPLE, read_xgid
from bot.rules import BACKGAMMON, Malformed, Match, Variant

_LONGEST_ID = 200
_WRAPPING = "`'\"“”‘’<>*|.,"
_XGID_LABEL = re.compile(r"xgid[=:]?", re.IGNORECASE)
_GNUBG_ID = re.compile(
    r"""(?i:gnu(?:bg|backgammon))?(?i:(?:position)?id[=:]?)?(?P<position>[A-Za-z0-9+/]{14})
    (?:(?::|,?(?i:matchid:?))?(?P<match>[A-Za-z0-9+/]{12}))?""",
    re.VERBOSE | re.ASCII,
)


def read_id(text: str, variant: Variant = BACKGAMMON) -> Match:
    """An ID does not name its variant, which decides how many checkers have been borne off."""
    bare = _bare(text) if len(text) <= _LONGEST_ID else ""
    if label := _XGID_LABEL.match(bare):
        return read_xgid(bare[label.end() :]).to_match(variant)
    if halves := _GNUBG_ID.fullmatch(bare):
        return read_gnubg_id(halves["position"], halves["match"]).to_match(variant)
    if bare.count(":") > 2:
        return read_xgid(bare).to_match(variant)
    raise Malformed(
        f"I can't read that as a position. Give an XGID, like `{EXAMPLE}`, "
        "or a GNU Backgammon ID, like `4HPwATDgc/ABMA:cAkAAAAAAAAA`."
    )


def _bare(text: str) -> str:
    """Undoes what pasting adds: spaces, quotes, escapes, and the dash a phone makes of `--`."""
    text = unicodedata.normalize("NFKC", text)
    kept = (c for c in text if not c.isspace() and c != "\\" and unicodedata.category(c) != "Cf")
    return "".join(kept).strip(_WRAPPING).replace("—", "--").replace("−", "-")
