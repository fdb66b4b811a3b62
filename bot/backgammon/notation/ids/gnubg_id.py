"""GNU Backgammon's position and match IDs. Its player 1, at the bottom, is Black."""

from base64 import b64decode, b64encode

from bot.backgammon.notation.ids.snapshot import Checkers, Snapshot, impossible
from bot.backgammon.rules import BAR, TOP_CUBE, Color, Cube, Dice, Malformed, Match, Resign, Win
from bot.runtime.i18n import Message

START = "4HPwATDgc/ABMA"
EXAMPLE = f"{START}:cAkAAAAAAAAA"
GARBLED = Message("The second half of that ID, the match ID, is incomplete or garbled.")

_POSITION_BYTES = 10
_MATCH_BYTES = 9
_WIDTHS = {
    "cube": 4,
    "owner": 2,
    "turn": 1,
    "crawford": 1,
    "state": 3,
    "decider": 1,
    "doubled": 1,
    "resigned": 2,
    "first_die": 3,
    "second_die": 3,
    "length": 15,
    "white_score": 15,
    "black_score": 15,
    "no_jacoby": 1,
}
_PLAYERS = (Color.WHITE, Color.BLACK)
_CENTRED = 3
_PLAYING = 1
_LAST_STATE = 4


def write_gnubg_id(match: Match) -> str:
    shot = Snapshot.of(match)
    places = (*shot.checkers[shot.turn.opponent], *shot.checkers[shot.turn])
    board = int("".join("1" * count + "0" for count in places)[::-1], 2)
    decider = shot.turn if match.game.to_act is None else match.game.to_act
    fields = {
        "cube": shot.cube.value.bit_length() - 1,
        "owner": _CENTRED if shot.cube.owner is None else _PLAYERS.index(shot.cube.owner),
        "turn": _PLAYERS.index(shot.turn),
        "crawford": shot.crawford,
        "state": _PLAYING,
        "decider": _PLAYERS.index(decider),
        "doubled": shot.doubled,
        "resigned": shot.resignation.win if shot.resignation else 0,
        "first_die": shot.dice.high if shot.dice else 0,
        "second_die": shot.dice.low if shot.dice else 0,
        "length": shot.length,
        "white_score": shot.score[Color.WHITE],
        "black_score": shot.score[Color.BLACK],
        "no_jacoby": not shot.jacoby,
    }
    state = 0
    for name, width in reversed(_WIDTHS.items()):
        state = state << width | min(fields[name], 2**width - 1)
    return f"{_encode(board, _POSITION_BYTES)}:{_encode(state, _MATCH_BYTES)}"


def read_gnubg_id(position_id: str, match_id: str | None) -> Snapshot:
    """Read a GNU Backgammon ID. A position ID alone is taken as Black to roll, outside a match."""
    waiting, on_roll = _checkers(_decode(position_id))
    if match_id is None:
        return Snapshot((on_roll, waiting))
    fields, bits = {}, _decode(match_id)
    for name, width in _WIDTHS.items():
        bits, fields[name] = divmod(bits, 2**width)
    dice = Dice(fields["first_die"], fields["second_die"])
    bad_dice = any(dice) and not all(1 <= die <= 6 for die in dice)
    if bad_dice or fields["owner"] == _CENTRED - 1 or fields["state"] > _LAST_STATE:
        raise Malformed(GARBLED)
    turn, decider = _PLAYERS[fields["turn"]], _PLAYERS[fields["decider"]]
    owner = None if fields["owner"] == _CENTRED else _PLAYERS[fields["owner"]]
    cube = Cube(2 ** fields["cube"], owner)
    playing = fields["state"] == _PLAYING
    doubled = playing and bool(fields["doubled"])
    # A double that the player on roll must answer is a beaver, which nobody may drop here.
    beavered = doubled and decider is turn
    if beavered:
        cube = Cube(cube.value * 2, turn.opponent)
    offered = playing and fields["resigned"]
    return Snapshot(
        checkers=(on_roll, waiting) if turn is Color.BLACK else (waiting, on_roll),
        turn=turn,
        dice=dice if any(dice) else None,
        cube=cube,
        doubled=doubled and not beavered,
        resignation=Resign(decider.opponent, Win(offered)) if offered else None,
        score=(fields["black_score"], fields["white_score"]),
        length=fields["length"],
        crawford=bool(fields["crawford"] and fields["length"]),
        jacoby=not fields["no_jacoby"],
        beavers=beavered,
        top_cube=max(TOP_CUBE, cube.value * (2 if doubled else 1)),
    )


def _checkers(board: int) -> tuple[Checkers, Checkers]:
    counts = [len(ones) for ones in f"{board:0{8 * _POSITION_BYTES}b}"[::-1].split("0")]
    if len(counts) <= 2 * BAR or any(counts[2 * BAR :]):
        raise impossible(Message("It holds too many checkers."))
    return tuple(counts[:BAR]), tuple(counts[BAR : 2 * BAR])


def _encode(bits: int, size: int) -> str:
    return b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def _decode(text: str) -> int:
    return int.from_bytes(b64decode(text + "=" * (-len(text) % 4)), "little")
