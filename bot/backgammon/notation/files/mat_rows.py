"""Reads the rows of one game into entries, and works out whose column each is in."""

import re
from collections.abc import Iterator, Sequence

from bot.backgammon.notation.files.mat_text import CHANGES_THE_GAME, COMMAND, GameText
from bot.backgammon.notation.files.record import ILLEGAL_PLAY, Board, Entry, Kind, signed_board
from bot.backgammon.notation.ids.xgid import read_board
from bot.backgammon.rules import Color, Cube, Malformed
from bot.runtime.i18n import Message

_ENTRY = re.compile(
    r"""(?P<roll>\d\d)[ ]?:
    | (?P<double>(?:re)?doubles)\b | (?P<take>takes|accepts)\b | (?P<drop>drops|passes|rejects)\b
    | (?P<beaver>beavers)\b | (?P<raccoon>raccoons)\b
    | (?P<resign>resign(?:s|ed)?|loss?es)\b | (?P<win>wins)\b""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ROW_NUMBER = re.compile(r"(?<![^ \t])(\d{1,6})\)", re.ASCII)
_NUMBER = re.compile(r"\d{1,9}", re.ASCII)
_UNUSED_DIE = re.compile(r"(?<!\S)0/0(?:\(\d\))?(?!\S)")
_SET_POSITION = re.compile(
    r"""[;#]\ ?set\ ?pos\ ?=\ ?(?P<board>[-a-z]{26})\ ?/\ ?(?P<sign>[-+]?)(?P<power>1[0-5]|\d)
    (?:\ centred\ (?P<centred>\d{1,5}))?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_BOARD_AFTER_ILLEGAL_PLAY = re.compile(
    r"""illegal\ play\ *\((?:[^;]*;){4}\ ?(?P<left_first>[01]);(?:[^;]*;){7}
    (?P<places>(?:-?\d{1,2};){26})[^)]*\)""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_WINS_BESIDE_LEFT_DICE = re.compile(r" \d\d: {7}Wins")
_WINS_BESIDE_DICE = re.compile(r"\d\d: {2}Wins")
_FORFEIT = re.compile(r"; (Black|White) (forfeits|loses on time)")
_RIGHT_COLUMN = 14
"""A lone entry this far in is the right-hand player's. The left column starts within six."""


def spacing_survives(games: Sequence[GameText]) -> bool:
    """Return whether the indentation is intact. An editor or a web page may have squeezed it."""
    return any(line.startswith(("  ", "\t\t")) for game in games for line in game.lines)


def read_entries(game: GameText, spaced: bool) -> list[Entry]:
    entries: list[Entry] = []
    row = 0
    for line in game.lines:
        words = " ".join(line.split())
        if note := _FORFEIT.fullmatch(words):
            entries.append(Entry(row, Color[note[1].upper()], Kind.FORFEIT, text=note[2]))
        elif set_up := _SET_POSITION.fullmatch(words):
            entries.append(_set_up(set_up, row + 1))
        elif COMMAND.match(words):
            raise _unreadable(game, row + 1)
        elif not words.startswith((";", "#")):
            # These boards come with the players' names, which could pass for anything.
            boards = list(map(_board_after, _BOARD_AFTER_ILLEGAL_PLAY.finditer(line)))
            for number, text in _rows(_BOARD_AFTER_ILLEGAL_PLAY.sub(ILLEGAL_PLAY, line)):
                row = number or row
                found = list(_ENTRY.finditer(text))
                lead = text[: found[0].start()] if found else text
                if number is None and lead.strip() and not CHANGES_THE_GAME.search(text):
                    continue  # prose, such as a site's footer
                if lead.strip(" \t?") or len(found) > 3:
                    raise _unreadable(game, row or 1)
                columns = _columns(text, found, number is not None, spaced)
                for entry in _entries(text, found, row, columns):
                    _add(entries, entry, boards)
    return entries


def _unreadable(game: GameText, row: int) -> Malformed:
    return Malformed(
        Message("Game {game}, row {row}: I can't read this row.", game=game.number, row=row)
    )


def _add(entries: list[Entry], entry: Entry, boards: list[Board]) -> None:
    offered = bool(entries) and entries[-1].kind is Kind.RESIGN
    if offered and entry.kind is Kind.DROP:
        entries.pop()  # a resignation that was refused
    elif not (offered and entry.kind is Kind.TAKE):
        entries.append(entry)
    if entry.text == ILLEGAL_PLAY and boards:
        entries.append(Entry(entry.row, None, Kind.SET_UP, board=boards.pop(0)))


def _set_up(fields: re.Match[str], row: int) -> Entry:
    """Read a position that the file sets up.

    As in GNU Backgammon, capitals are the left column's, and a cube above 0 the right's.
    """
    power, owner = int(fields["power"]), Color.BLACK if fields["sign"] == "-" else Color.WHITE
    cube = Cube(2**power, owner) if power else Cube(int(fields["centred"] or 1))
    return Entry(row, None, Kind.SET_UP, board=read_board(fields["board"]), cube=cube)


def _board_after(fields: re.Match[str]) -> Board:
    """Snowie's position text, which other programs borrow to show what an illegal play left."""
    board = signed_board(list(map(int, fields["places"].split(";")[:-1])))
    return board if fields["left_first"] == "1" else board[::-1]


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
    if found and found[0].start() >= _RIGHT_COLUMN and found[-1].lastgroup == Kind.WIN:
        return [Color.WHITE, None, None]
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
        number = int(digits[0]) if digits else None
        if kind is Kind.ROLL:
            rest = " ".join(_UNUSED_DIE.sub("", rest).split())
            if rest.lower().startswith("illegal"):
                rest = ILLEGAL_PLAY
            elif number == 0 and not rest.strip("?"):
                kind, number, rest = Kind.RESIGN, None, "????"  # resigned before rolling
        beside_play = start is not found[0] and found[0].lastgroup == Kind.ROLL
        yield Entry(row, column, kind, number, rest, beside_play=beside_play)
