"""Tells a match file's format from its content, and reads it."""

import re

from bot.backgammon.notation.files.limits import (
    LARGEST_FILE,
    LARGEST_MAT,
    MOST_TURNS,
    TOO_LARGE,
    check_turns,
    too_large,
)
from bot.backgammon.notation.files.mat import read_mat
from bot.backgammon.notation.files.match_check import Transcript, check_match
from bot.backgammon.notation.files.record import Kind, MatchRecord
from bot.backgammon.notation.files.sgf import SGF_START, declared_encoding, read_sgf
from bot.backgammon.notation.ids import write_xgid
from bot.backgammon.rules import Malformed
from bot.runtime.encoding import decode_text
from bot.runtime.i18n import ENGLISH, Message

_XG_START = b"RGMH"
_OTHER_FORMATS = {
    re.compile(rb'\{.{0,200}"format" ?: ?"BGF"'): Message(
        "That is a BGBlitz file, which I do not read. "
        "Open it in BGBlitz and export the match as a .mat file."
    ),
    re.compile(rb"PK\x03\x04|\x1f\x8b|Rar!|7z\xbc\xaf"): Message(
        "That is an archive. Unpack it, and give me one match file from it."
    ),
}


def read_match(
    data: bytes, *, for_review: bool = False, most_turns: int = MOST_TURNS, language: str = ENGLISH
) -> Transcript:
    """Read a match file of any known format.

    `for_review` leaves out what breaks a rule inside a game, where otherwise it is refused.
    `language` gives the code page of a file that is not Unicode.
    """
    if len(data) > LARGEST_FILE:
        raise Malformed(TOO_LARGE)
    record = _record(data, most_turns, language)
    kinds = [entry.kind for game in record.games for entry in game.entries]
    check_turns(kinds.count(Kind.ROLL), most_turns)
    transcript = check_match(record, for_review)
    if not record.has_rows and len(record.games) == 1 and Kind.SET_UP in kinds:
        _refuse_a_lone_position(transcript)
    return transcript


def _record(data: bytes, most_turns: int, language: str) -> MatchRecord:
    if data.startswith(_XG_START):
        from bot.backgammon.notation.files.xg import read_xg

        return read_xg(data)
    for start, advice in _OTHER_FORMATS.items():
        if start.match(data):
            raise Malformed(advice)
    declared = declared_encoding(data)
    text = data.decode(declared, "replace") if declared else decode_text(data, language)
    if SGF_START.match(text):
        return read_sgf(text)
    if len(data) > LARGEST_MAT:
        raise Malformed(too_large(LARGEST_MAT))
    return read_mat(text, most_turns)


def _refuse_a_lone_position(transcript: Transcript) -> None:
    """Refuse a saved position, which the programs write as a game with nothing played."""
    end = transcript.end
    if end.to_act is not None and not end.game.moves:
        raise Malformed(
            Message("That file holds one position and no match: `{xgid}`", xgid=write_xgid(end))
        )
