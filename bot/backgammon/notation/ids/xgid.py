"""eXtreme Gammon's position ID. Its bottom player is Black."""

import re

from bot.backgammon.notation.ids.snapshot import Checkers, Snapshot, impossible
from bot.backgammon.rules import BAR, Color, Cube, Dice, Match, Position
from bot.runtime.i18n import Message

EXAMPLE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"
GARBLED = Message(
    "That XGID is incomplete or garbled. A whole one looks like `{example}`.", example=EXAMPLE
)

_FIELDS = (
    r"(?<![-a-zA-Z])(?P<board>[-a-zA-Z]{26})",
    r"(?P<cube>1[0-5]|\d)",
    r"(?P<owner>-1|0|1)",
    r"(?P<turn>-?1)",
    r"(?P<dice>00|[1-6]{2}|[DBR])",
    r"(?P<black>\d{1,5})",
    r"(?P<white>\d{1,5})",
    r"(?P<flag>[0-3])",
    r"(?P<length>\d{1,5})(?: ?: ?(?P<top>1[0-5]|\d))?(?!\d| ?: ?\d)",
)
XGID = re.compile(" ?: ?".join(_FIELDS), re.ASCII)
_PLAYERS = {"1": Color.BLACK, "-1": Color.WHITE, "0": None}
_SIGNS = {player: sign for sign, player in _PLAYERS.items()}
_USUAL_TOP = 10
_REDOUBLES = {"B": 4, "R": 8}


def write_board(position: Position, color: Color) -> str:
    """The board field for `position` as `color` sees it."""
    black, white = position if color is Color.BLACK else position.flipped()
    letters = []
    for point in range(BAR + 1):
        if point > 0 and black[point]:
            letters.append(chr(ord("A") + black[point] - 1))
        elif point < BAR and white[BAR - point]:
            letters.append(chr(ord("a") + white[BAR - point] - 1))
        else:
            letters.append("-")
    return "".join(letters)


def write_xgid(match: Match) -> str:
    shot = Snapshot.of(match)
    fields = (
        write_board(match.game.position, shot.turn),
        shot.cube.value.bit_length() - 1,
        _SIGNS[shot.cube.owner],
        _SIGNS[shot.turn],
        "D" if shot.doubled else shot.dice or "00",
        *shot.score,
        int(shot.crawford) if shot.length else shot.jacoby + 2 * shot.beavers,
        shot.length,
        shot.top_cube.bit_length() - 1,
    )
    return "XGID=" + ":".join(map(str, fields))


def read_board(board: str) -> tuple[Checkers, Checkers]:
    """Black's and White's, from the 26 characters of a board field."""
    if board[0].isupper() or board[BAR].islower():
        raise impossible(Message("A checker is on the other player's bar."))
    black = tuple(ord(c) - ord("A") + 1 if c.isupper() else 0 for c in board[1:])
    white = tuple(ord(c) - ord("a") + 1 if c.islower() else 0 for c in reversed(board[:BAR]))
    return black, white


def read_xgid(fields: re.Match[str]) -> Snapshot:
    """Read an XGID from `fields`, which is a match of the pattern `XGID`."""
    dice = fields["dice"]
    turn = Color.BLACK if fields["turn"] == "1" else Color.WHITE
    flag, length = int(fields["flag"]), int(fields["length"])
    if length and (flag > 1 or dice in _REDOUBLES):
        raise impossible(Message("Beavers are not played in a match."))
    cube = Cube(2 ** int(fields["cube"]), _PLAYERS[fields["owner"]])
    if dice in _REDOUBLES:
        # Nobody may drop a beaver here, so the position is the one after it.
        cube = Cube(cube.value * _REDOUBLES[dice], turn.opponent)
    top_cube = 2 ** int(fields["top"] or _USUAL_TOP)
    if top_cube == 1 and (cube != Cube() or dice == "D" or flag):
        top_cube = 2**_USUAL_TOP  # with a cube or its rules in use, 0 can only mean "no limit"
    return Snapshot(
        checkers=read_board(fields["board"]),
        turn=turn,
        dice=Dice(*map(int, dice)) if dice.isdigit() and dice != "00" else None,
        cube=cube,
        doubled=dice == "D",
        score=(int(fields["black"]), int(fields["white"])),
        length=length,
        crawford=bool(length and flag),
        jacoby=bool(flag & 1),
        beavers=bool(flag & 2),
        top_cube=top_cube,
    )


def cube_note(match: Match) -> Message | None:
    """Return any note about an ID's cube limit. Some programs write 0 to mean no limit."""
    if match.terms.cube:
        return None
    return Message(
        "That XGID ends in `:0`, which I read as play without the cube. "
        "For a cube, end it in `:10`."
    )
