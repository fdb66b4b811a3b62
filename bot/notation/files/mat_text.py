"""Takes a match file apart into its tags, its length and the lines of each game."""

import re
import unicodedata
from dataclasses import dataclass, field

from bot.encoding import decode_text as decode_text
from bot.rules import BACKGAMMON, HYPERGAMMON, NACKGAMMON, Malformed

LARGEST_FILE = 1_000_000
VARIATIONS = {BACKGAMMON: "Backgammon", NACKGAMMON: "NackGammon", HYPERGAMMON: "HyperGammon (3)"}
"""As GNU Backgammon spells them."""

_LONGEST_LINE = 400
_TAG = re.compile(r'[;#] ?\[([^"\]]+)"([^"]*)" ?\]')
_LENGTH = re.compile(r"(\d{1,4}) ?-? ?points? match\b.*", re.IGNORECASE)
_GAME = re.compile(r"game (\d{1,6})", re.IGNORECASE)
_PLAYERS = re.compile(r"(.*?) ?: ?(\d{1,9}) (.*?) ?: ?(\d{1,9})(?: [^:]*)?")
_TERMINAL_COLOR = re.compile(r"\x1b\[[\d;]*m")
_RATING = re.compile(r", ?\d+(\.\d+)?$")


@dataclass(slots=True)
class GameText:
    number: int
    names: tuple[str, str]
    score: tuple[int, int]
    lines: list[str] = field(default_factory=list)


@dataclass(slots=True)
class MatchText:
    tags: dict[str, str]
    """Names in lower case without spaces, since programs differ in both."""
    length: int
    games: list[GameText]


def split_file(data: bytes) -> MatchText:
    if len(data) > LARGEST_FILE:
        raise Malformed("That file is over 1 MB, which is far too large for a match.")
    tags: dict[str, str] = {}
    length = None
    games: list[GameText] = []
    heading = None  # the number of a game whose players' line comes next
    for line in map(_printable, re.split(r"\r\n?|\n", decode_text(data))):
        words = " ".join(line.split())
        if not words:
            continue
        if heading is not None and (players := _PLAYERS.fullmatch(words)):
            left, right = (_RATING.sub("", name) for name in players.group(1, 3))
            games.append(GameText(heading, (left, right), (int(players[2]), int(players[4]))))
            heading = None
        elif tag := _TAG.match(words):
            tags.setdefault(tag[1].replace(" ", "").lower(), tag[2].strip())
        elif heading is not None and words[0] not in ";#":
            raise Malformed(f"Game {heading} does not start with the players' names and scores.")
        elif found := _LENGTH.fullmatch(words):
            if games:
                raise Malformed("That file holds more than one match. Give each its own file.")
            length = int(found[1])
        elif found := _GAME.fullmatch(words):
            heading = int(found[1])
        elif games:
            games[-1].lines.append(line)
    if length is None:
        raise Malformed("That is not a match file: it has no line like `7 point match`.")
    return MatchText(tags, length, games)


def _printable(line: str) -> str:
    """Control characters go, so that a name from the file is safe to show."""
    line = unicodedata.normalize("NFC", _TERMINAL_COLOR.sub("", line[:_LONGEST_LINE]))
    if line.isprintable():
        return line
    return "".join(c if c.isprintable() or c == "\t" else " " * c.isspace() for c in line)
