"""Finds the position ID in pasted text, whatever surrounds it."""

import re
import unicodedata
from itertools import zip_longest
from urllib.parse import unquote

from bot.backgammon.notation.ids import gnubg_id, xgid
from bot.backgammon.notation.ids.gnubg_id import read_gnubg_id
from bot.backgammon.notation.ids.snapshot import Snapshot
from bot.backgammon.rules import BACKGAMMON, Ambiguous, Malformed, Match, Variant
from bot.runtime.i18n import Message

LONGEST_PASTE = 6_000
"""The most that a Discord option can hold."""

_WRAPPING = "`'\"“”‘’<>*|.,"
_SUBSTITUTES = {
    "—": "--",
    "−": "-",
    ":thumbsdown:": ":-1:",
    "👎": ":-1:",
    "💯": ":100:",
    "\\": "",
}
_EMOJI_MODIFIER = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]")
_XGID_LABEL = re.compile(r"xgid ?=", re.IGNORECASE)
_XGID_START = re.compile(r"xgid ?[=:]|^[^ ]*:-?\d+:-?\d+:", re.IGNORECASE)
_BASE64 = re.compile(r"[A-Za-z0-9+/]+")
_WORD = re.compile(r"[A-Za-z][a-z/]+")
_POSITION_LABEL = re.compile(r"(position|gnubg|backgammon)[ _-]?id ?[=:]? ?$", re.IGNORECASE)
_MATCH_LABEL = re.compile(r"match[ _-]?id ?[=:]", re.IGNORECASE)
_SQUEEZED_GNUBG_ID = re.compile(
    r"""(?i:gnu(?:bg|backgammon))?(?i:(?:position)?id[=:]?)?(?P<position>[A-Za-z0-9+/]{14})
    (?:(?::|,?(?i:matchid:?))?(?P<match>[A-Za-z0-9+/]{12}))?""",
    re.VERBOSE,
)
_OTHER_FORMATS = {
    "OGID": re.compile(r"(?i:ogid) ?[=:]|[0-9a-p]:[0-9a-p]{0,15}:[BWND?]\d{1,2}[OTPN]:"),
    "FIBS": re.compile(r"board:[^:]{1,30}:[^:]{1,30}(:-?\d+){26}"),
    "Snowie": re.compile(r"(;-?\d{1,2}){30}"),
}


def read_id(text: str, variant: Variant = BACKGAMMON) -> Match:
    """An ID does not name its variant, which decides how many checkers have been borne off."""
    if len(text) > LONGEST_PASTE:
        raise Malformed(Message("That text is too long. Paste only the position's ID."))
    text = _restored(text)
    positions, states = _gnubg_halves(text)
    if not (positions and states) and (whole := _whole_text(text)):
        return whole.to_match(variant)
    if not (xgids := _xgids(text)):
        _check_complete(text, positions, states)
    # Programs print both kinds side by side. The XGID says more, so its twin adds nothing.
    shots = list(xgids)
    for position, state in zip_longest(positions, states) if positions else ():
        other = read_gnubg_id(position or positions[0], state)
        if all(_facts(other, bool(state)) != _facts(shot, bool(state)) for shot in xgids):
            shots.append(other)
    return _the_only([shot.to_match(variant) for shot in shots])


def holds_id(text: str) -> bool:
    """Return whether the text looks like a position. `read_id` may still refuse it."""
    text = _restored(text[:LONGEST_PASTE])
    signs = (xgid.XGID, _XGID_LABEL, *_OTHER_FORMATS.values())
    return any(sign.search(text) for sign in signs) or bool(_gnubg_halves(text)[0])


def _restored(text: str) -> str:
    """Undoes what pasting does: escapes, the dash a phone makes of `--`, the emoji of `:-1:`."""
    text = _EMOJI_MODIFIER.sub("", unicodedata.normalize("NFKC", unquote(text)))
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    for pasted, typed in _SUBSTITUTES.items():
        text = text.replace(pasted, typed)
    return " ".join(text.split())


def _xgids(text: str) -> list[Snapshot]:
    found = list(xgid.XGID.finditer(text))
    if found and len(found) < len(_XGID_LABEL.findall(text)):
        raise Malformed(xgid.GARBLED)
    return list(map(xgid.read_xgid, found))


def _whole_text(text: str) -> Snapshot | None:
    """Text that is nothing but an ID may be broken anywhere, and is read even if impossible."""
    bare = text.replace(" ", "").strip(_WRAPPING)
    if fields := xgid.XGID.fullmatch(re.sub(r"(?i)^xgid[=:]?", "", bare)):
        return xgid.read_xgid(fields)
    halves = _SQUEEZED_GNUBG_ID.fullmatch(bare)
    if halves and not any(map(_WORD.fullmatch, filter(None, halves.groups()))):
        return read_gnubg_id(halves["position"], halves["match"])
    return None


def _gnubg_halves(text: str) -> tuple[list[str], list[str]]:
    """Find the position IDs and match IDs in the text.

    Any long word is Base64, so a half counts if it makes sense, or is labelled as a position.
    """
    positions, states = [], []
    for token in _BASE64.finditer(text):
        word, before = token[0], text[max(0, token.start() - 20) : token.start()]
        if len(word) not in (12, 14) or _WORD.fullmatch(word):
            continue
        if len(word) == 14 and (_POSITION_LABEL.search(before) or _possible(word, None)):
            positions.append(word)
        elif len(word) == 12 and _possible(gnubg_id.START, word):
            states.append(word)
    return positions, states


def _possible(position: str, state: str | None) -> bool:
    try:
        read_gnubg_id(position, state).to_match(BACKGAMMON)
    except Malformed:
        return False
    return True


def _check_complete(text: str, positions: list[str], states: list[str]) -> None:
    if positions and not states:
        half = re.escape(positions[0])
        if re.search(rf"{half} ?:[\w+/]|[\w+/]{{12}}:{half}", text) or _MATCH_LABEL.search(text):
            raise Malformed(gnubg_id.GARBLED)
    if positions:
        return
    for name, sign in _OTHER_FORMATS.items():
        if sign.search(text):
            raise Malformed(
                Message(
                    "That position is in the {format} format, which I do not read. "
                    "Give its XGID or GNU Backgammon ID.",
                    format=name,
                )
            )
    if _XGID_START.search(text):
        raise Malformed(xgid.GARBLED)
    raise Malformed(
        Message(
            "I can't read that as a position. Give an XGID, like `{xgid}`, "
            "or a GNU Backgammon ID, like `{gnubg_id}`.",
            xgid=xgid.EXAMPLE,
            gnubg_id=gnubg_id.EXAMPLE,
        )
    )


def _facts(shot: Snapshot, beyond_board: bool) -> tuple[object, ...]:
    """What two IDs of one position share, whichever player each puts at the bottom."""
    rest = (str(shot.dice), shot.cube.value, sorted(shot.score), shot.length)
    return sorted(shot.checkers), beyond_board and rest


def _the_only(found: list[Match]) -> Match:
    ids = list(dict.fromkeys(map(xgid.write_xgid, found)))
    if len(ids) > 1:
        raise Ambiguous(
            Message(
                "That holds more than one position. Do you mean `{first}` or `{second}`?",
                first=ids[0],
                second=ids[1],
            ),
            ids,
        )
    return found[0]
