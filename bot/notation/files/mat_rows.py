"""Reads the rows of one game into entries, and works out whose column each is in."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.notation.files.mat_text import GameText
from bot.rules import Color, Malformed


class Kind(StrEnum):
    ROLL = "roll"
    DOUBLE = "double"
    TAKE = "take"
    DROP = "drop"
    BEAVER = "beaver"
    RACCOON = "raccoon"
    RESIGN = "resign"
    WIN = "win"
    FORFEIT = "forfeit"


class Entry(NamedTuple):
    row: int
    column: Color | None
    """Black is the left. None where the file's spacing is too damaged to tell."""
    kind: Kind
    number: int | None = None
    """The dice as two digits, the value of the cube, or the points."""
    text: str = ""
    """The play, or the words after the number."""


_ENTRY = re.compile(
    r"""(?P<roll>\d\d)[ ]?:
    | (?P<double>(?:re)?doubles)\b | (?P<take>takes|accepts)\b | (?P<drop>drops|passes|rejects)\b
    | (?P<beaver>beavers)\b | (?P<raccoon>raccoons)\b
    | (?P<resign>resign(?:s|ed)|loss?es)\b | (?P<win>wins)\b""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ROW_NUMBER = re.compile(r"(?<![^ \t])(\d{1,6})\)", re.ASCII)
_NUMBER = re.compile(r"\d{1,9}", re.ASCII)
_PART_OF_A_GAME = re.compile(r"\d\d: *\w+/\w|wins \d+ point|=> *\d", re.IGNORECASE)
_WINS_BESIDE_LEFT_DICE = re.compile(r" \d\d: {7}Wins")
_WINS_BESIDE_DICE = re.compile(r"\d\d: {2}Wins")
_FORFEIT = re.compile(r"; (Black|White) (forfeits|loses on time)")
_RIGHT_COLUMN = 14
"""A lone entry this far in is the right-hand player's. The left column starts within six."""


def spacing_survives(games: Sequence[GameText]) -> bool:
    """False once an editor or a web page has trimmed or squeezed the indentation."""
    return any(line.startswith(("  ", "\t\t")) for game in games for line in game.lines)


def read_entries(game: GameText, spaced: bool) -> list[Entry]:
    entries: list[Entry] = []
    row = 0
    for line in game.lines:
        if note := _FORFEIT.fullmatch(" ".join(line.split())):
            entries.append(Entry(row, Color[note[1].upper()], Kind.FORFEIT, text=note[2]))
        elif not line.lstrip().startswith((";", "#")):
            for number, text in _rows(line):
                row = number or row
                found = list(_ENTRY.finditer(text))
                lead = text[: found[0].start()] if found else text
                if number is None and lead.strip() and not _PART_OF_A_GAME.search(text):
                    continue  # prose, such as a site's footer
                if lead.strip(" \t?") or len(found) > 3:
                    raise Malformed(f"Game {game.number}, row {row}: I can't read this row.")
                columns = _columns(text, found, number is not None, spaced)
                entries += _entries(text, found, row, columns)
    return entries


def _rows(line: str) -> Iterator[tuple[int | None, str]]:
    """A row number in the middle of a line starts the columns afresh."""
    lead, *parts = _ROW_NUMBER.split(line)
    if lead.strip():
        yield None, lead
    yield from zip(map(int, parts[::2]), parts[1::2], strict=True)


def _columns(
    text: str, found: Sequence[re.Match[str]], numbered: bool, spaced: bool
) -> list[Color | None]:
    if len(found) == 1:
        return [_lone_column(text[: found[0].start()], numbered, spaced)]
    # After dice that were never played, GNU Backgammon can put `Wins` in that same column.
    if _WINS_BESIDE_LEFT_DICE.match(text):
        return [Color.BLACK, Color.BLACK, None]
    return [Color.BLACK, Color.WHITE, Color.WHITE if _WINS_BESIDE_DICE.search(text) else None]


def _lone_column(lead: str, numbered: bool, spaced: bool) -> Color | None:
    if len(lead.expandtabs()) >= _RIGHT_COLUMN:
        return Color.WHITE
    if "\t" in lead or not (spaced or (numbered and len(lead) > 1)):
        return None
    return Color.BLACK


def _entries(
    text: str, found: Sequence[re.Match[str]], row: int, columns: Sequence[Color | None]
) -> Iterator[Entry]:
    ends = [*(start.start() for start in found[1:]), len(text)]
    for start, end, column in zip(found, ends, columns, strict=False):
        kind = Kind(str(start.lastgroup))
        rest = " ".join(text[start.end() : end].split())
        digits = _NUMBER.search(start[0] if kind is Kind.ROLL else rest)
        yield Entry(row, column, kind, int(digits[0]) if digits else None, rest)
