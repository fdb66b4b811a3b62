"""Writes matches as `.sgf` and `.xg`, with only the fields that say what happened."""

import struct
import zlib

from bot.backgammon.rules import (
    BAR,
    OFF,
    VARIANTS,
    Beaver,
    Double,
    Drop,
    Match,
    Move,
    Take,
    events,
    split_games,
)
from tests.backgammon.rules.situations import BLACK

_RECORD = 2560
_HEADER = 8232


def as_sgf(terms, actions):
    text = ""
    for number, game in enumerate(split_games(Match.start(terms), actions)):
        log = list(events(*game))
        rules = {
            "Crawford": terms.crawford,
            "CrawfordGame": game.start.game.crawford,
            "Jacoby": terms.jacoby,
            "NoCube": not terms.cube,
            "Nackgammon": terms.variant.key == "nackgammon",
            "Hypergammon3": terms.variant.key == "hypergammon",
        }
        text += "(;FF[4]GM[6]MI[length:{}][game:{}][ws:{}][bs:{}]".format(
            terms.length, number, *game.start.score
        )
        text += f"PW[Ann]PB[Bo]RU[{':'.join(rule for rule, on in rules.items() if on)}]"
        if result := log[-1].after.game.result:
            text += f"RE[{'WB'[result.winner]}+{result.points}]"
        text += "".join(_node(before.game, action) for before, action, _ in log) + ")\n"
    return text.encode()


def _node(game, action):
    def letter(place):
        point = place if game.turn is BLACK else BAR - place
        return {BAR: "y", OFF: "z"}.get(place) or chr(ord("a") + point - 1)

    mover, other = "WB"[game.turn], "BW"[game.turn]
    if isinstance(action, Move):
        play = "".join(letter(step.source) + letter(step.target) for step in action.steps)
        return f"\n;{mover}[{game.dice}{play}]"
    return {
        Double: f"\n;{mover}[double]",
        Take: f"\n;{other}[take]",
        Drop: f"\n;{other}[drop]",
        Beaver: f"\n;{other}[double]\n;{mover}[take]",
    }.get(type(action), "")


def xg_records(start, actions):
    terms = start.terms
    variant = list(VARIANTS.values()).index(terms.variant)
    rules = (terms.length or 99999, variant, terms.crawford, terms.jacoby, terms.beavers)
    version, limit = (552, "i", 30), (612, "i", 10 * terms.cube)
    records = [_record(0, (9, "41p41p", b"Ann", b"Bo"), (92, "ii???", *rules), version, limit)]
    for number, game in enumerate(split_games(start, actions), 1):
        heading = (12, "ii?", *game.start.score, game.start.game.crawford)
        records.append(_record(1, heading, (48, "i", number)))
        for before, action, after in events(*game):
            records += _turn(before.game, action)
            if result := after.game.result:
                records.append(_record(4, (24, "ii", 1 - 2 * result.winner, result.points)))
    return b"".join(records)


def _turn(game, action):
    black, white = game.seen_by(BLACK)
    board = (-white[BAR], *(black[p] - white[BAR - p] for p in range(1, BAR)), black[BAR])
    player = 1 - 2 * game.turn
    power = (game.cube.value.bit_length() - 1) * (1 - 2 * (game.cube.owner or 0))
    answer = {Drop: 0, Take: 1, Beaver: 2}.get(type(action))
    if answer is not None:
        return [_record(2, (12, "6i26b", player, 1, answer, 1, -1, power, *board))]
    if not isinstance(action, Move):
        return []
    steps = [place - 1 for step in action.steps for place in step[:2]] + [-1] * 8
    return [
        _record(2, (12, "6i26b", player, 0, -1, -1, -1, power, *board)),
        _record(3, (9, "26b", *board), (64, "11i", player, *steps[:8], *game.dice)),
    ]


def _record(kind, *fields):
    record = bytearray(_RECORD)
    record[8] = kind
    for offset, shape, *values in fields:
        struct.pack_into(f"<{shape}", record, offset, *values)
    return bytes(record)


def packed(records):
    thumbnail = b"a picture"
    header = struct.pack("<4siiQi", b"RGMH", 1, _HEADER, 0, len(thumbnail)).ljust(_HEADER, b"\0")
    return header + thumbnail + zlib.compress(records, 1) + b"the archive's other members"


def as_xg(terms, actions):
    return packed(xg_records(Match.start(terms), actions))
