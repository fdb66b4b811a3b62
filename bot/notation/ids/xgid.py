"""eXtreme Gammon's position ID. Its bottom player is Black."""

import re

from bot.notation.ids.snapshot import Snapshot, impossible
from bot.rules import BAR, Color, Cube, Dice, Malformed, Match, Position

EXAMPLE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"

_XGID = re.compile(
    r"""(?P<board>[-a-zA-Z]{26}) :(?P<cube>1[0-5]|\d) :(?P<owner>-1|0|1) :(?P<turn>-?1)
    :(?P<dice>00|[1-6]{2}|[DBR]) :(?P<black>\d{1,5}) :(?P<white>\d{1,5}) :(?P<flag>[0-3])
    :(?P<length>\d{1,5}) (?::(?P<top>1[0-5]|\d))?""",
    re.VERBOSE | re.ASCII,
)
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


def read_xgid(text: str) -> Snapshot:
    """`text` is the part after `XGID=`."""
    fields = _XGID.fullmatch(text)
    if not fields:
        raise Malformed(f"That XGID is incomplete or garbled. A whole one looks like `{EXAMPLE}`.")
    board, dice = fields["board"], fields["dice"]
    if board[0].isupper() or board[BAR].islower():
        raise impossible("a checker is on the other player's bar")
    black = tuple(ord(c) - ord("A") + 1 if c.isupper() else 0 for c in board[1:])
    white = tuple(ord(c) - ord("a") + 1 if c.islower() else 0 for c in reversed(board[:BAR]))
    turn = Color.BLACK if fields["turn"] == "1" else Color.WHITE
    flag, length = int(fields["flag"]), int(fields["length"])
    if length and (flag > 1 or dice in _REDOUBLES):
        raise impossible("beavers are not played in a match")
    cube = Cube(2 ** int(fields["cube"]), _PLAYERS[fields["owner"]])
    if dice in _REDOUBLES:
        # Nobody may drop a beaver here, so the position is the one after it.
        cube = Cube(cube.value * _REDOUBLES[dice], turn.opponent)
    top_cube = 2 ** int(fields["top"] or _USUAL_TOP)
    if top_cube == 1 and (cube.value > 1 or dice == "D"):
        top_cube = 2**_USUAL_TOP  # with a cube in play, 0 can only mean that no limit was set
    return Snapshot(
        checkers=(black, white),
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
