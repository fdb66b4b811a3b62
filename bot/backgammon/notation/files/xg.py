"""Reads eXtreme Gammon's `.xg` and `.xgp` files. Its first player is Black."""

import io
import struct
import zlib
from collections.abc import Iterator

from xgparse import xgstruct  # type: ignore[import-untyped, unused-ignore]

from bot.backgammon.notation.files.limits import LARGEST_UNPACKED, check_games, too_large
from bot.backgammon.notation.files.record import (
    DAMAGED,
    OTHER_VARIANT,
    USUAL_CUBE_LIMIT,
    Entry,
    GameRecord,
    Kind,
    MatchRecord,
    shown_names,
    signed_board,
    stated_terms,
    written_play,
)
from bot.backgammon.rules import BACKGAMMON, HYPERGAMMON, NACKGAMMON, OFF, Color, Cube, Malformed

_RECORD_SIZE = 2560
_NO_LENGTH = 99999
_TOP_POWER = 15
_FIRST_WITH_LIMIT = 8
"""The version of the format that added the cube limit."""
_VARIANTS = {0: BACKGAMMON, 1: NACKGAMMON, 2: HYPERGAMMON}
_PLAYERS = {1: Color.BLACK, -1: Color.WHITE}
_ANSWERS = {0: Kind.DROP, 1: Kind.TAKE, 2: Kind.BEAVER}
_AFTER_BEAVER = {0: Kind.DROP, 2: Kind.RACCOON}
_MATCH_RESIGNED = 104


def read_xg(data: bytes) -> MatchRecord:
    try:
        return _match(_records(_unpacked(data)))
    except (zlib.error, struct.error, ValueError, LookupError, OverflowError, EOFError) as error:
        # The library reports nothing in terms of its own.
        raise Malformed(DAMAGED) from error


def _unpacked(data: bytes) -> bytes:
    """Unpack the games, which come first. The library would unpack without a bound, onto disk."""
    header = xgstruct.GameDataFormatHdrRecord.from_stream(io.BytesIO(data))
    if header is None:
        raise Malformed(DAMAGED)
    stream = zlib.decompressobj()
    games = stream.decompress(
        data[header.header_size + header.thumbnail_size :], LARGEST_UNPACKED + 1
    )
    if len(games) > LARGEST_UNPACKED:
        raise Malformed(too_large(LARGEST_UNPACKED))
    if not stream.eof or len(games) % _RECORD_SIZE:
        raise Malformed(DAMAGED)
    return games


def _records(games: bytes) -> Iterator[xgstruct.GameRecord]:
    stream, version = io.BytesIO(games), -1
    while record := xgstruct.read_game_record(stream, version):
        version = record.version
        yield record


def _match(records: Iterator[xgstruct.GameRecord]) -> MatchRecord:
    header = next(records, None)
    if not isinstance(header, xgstruct.HeaderMatchEntry) or header.match_length < 0:
        raise Malformed(DAMAGED)
    if header.variation not in _VARIANTS:
        raise Malformed(OTHER_VARIANT)
    games = _games(records)
    doubled = any(entry.kind is Kind.DOUBLE for game in games for entry in game.entries)
    has_limit = header.version >= _FIRST_WITH_LIMIT and (header.cube_limit > 0 or not doubled)
    terms = stated_terms(
        _VARIANTS[header.variation],
        header.match_length % _NO_LENGTH,
        _cube_value(header.cube_limit) if has_limit else USUAL_CUBE_LIMIT,
        crawford=header.crawford,
        jacoby=header.jacoby,
        beavers=header.beaver,
    )
    names = shown_names(header.player1 or header.s_player1, header.player2 or header.s_player2)
    return MatchRecord(names, terms, games)


def _games(records: Iterator[xgstruct.GameRecord]) -> list[GameRecord]:
    games: list[GameRecord] = []
    move = 1
    for record in records:
        match record:
            case xgstruct.HeaderGameEntry():
                score, move = (record.score1, record.score2), 1
                games.append(GameRecord(record.game_number, score, [], record.crawford_apply))
                check_games(len(games))
                if record.number_of_auto_doubles > 0:
                    cube = Cube(_cube_value(record.number_of_auto_doubles))
                    games[-1].entries.append(Entry(move, None, Kind.SET_UP, cube=cube))
            case xgstruct.CubeEntry():
                games[-1].entries += _cube(record, move, first=not games[-1].entries)
            case xgstruct.MoveEntry():
                games[-1].entries += _play(record, move)
                move += 1
            case xgstruct.FooterGameEntry():
                words = "match" if record.termination == _MATCH_RESIGNED else ""
                winner = _PLAYERS[record.winner]
                games[-1].entries.append(Entry(move, winner, Kind.WIN, record.points_won, words))
    return games


def _cube(record: xgstruct.CubeEntry, move: int, first: bool) -> Iterator[Entry]:
    """Read a cube record. One comes before each roll, whether or not the player could double."""
    player = _PLAYERS[record.active_p]
    if first or record.double == 1:
        power = record.cube_b
        cube = Cube(_cube_value(power), _PLAYERS.get((power > 0) - (power < 0)))
        board = signed_board(record.position)
        yield Entry(move, player, Kind.SET_UP, board=board, cube=cube if first and power else None)
    if record.double == 1:
        yield Entry(move, player, Kind.DOUBLE)
        if answer := _ANSWERS.get(record.take):
            yield Entry(move, player.opponent, answer)
        if answer is Kind.BEAVER and record.beaver_r in _AFTER_BEAVER:
            yield Entry(move, player, _AFTER_BEAVER[record.beaver_r])


def _cube_value(power: int) -> int:
    return 1 << min(abs(power), _TOP_POWER)


def _play(record: xgstruct.MoveEntry, move: int) -> Iterator[Entry]:
    """Read a play's record.

    Each play comes with its board, so a board that was edited is not missed.
    """
    player = _PLAYERS[record.active_p]
    yield Entry(move, player, Kind.SET_UP, board=signed_board(record.position_i))
    steps = []
    for source, target in zip(record.moves[::2], record.moves[1::2], strict=True):
        if source < 0 or source == target:
            break
        steps.append((source + 1, max(target + 1, OFF)))
    if all(1 <= die <= 6 for die in record.dice):
        dice = 10 * record.dice[0] + record.dice[1]
        yield Entry(move, player, Kind.ROLL, dice, written_play(steps))
    elif steps:
        raise Malformed(DAMAGED)
