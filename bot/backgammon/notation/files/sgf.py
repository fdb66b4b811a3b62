"""Reads GNU Backgammon's own format. Its White is the first player, and so Black here."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace

from bot.backgammon.notation.files.limits import MOST_TURNS, check_games, check_turns
from bot.backgammon.notation.files.record import (
    DAMAGED,
    ILLEGAL_PLAY,
    OTHER_VARIANT,
    SEVERAL_MATCHES,
    USUAL_CUBE_LIMIT,
    Board,
    Entry,
    GameRecord,
    Kind,
    MatchRecord,
    has_beaver,
    shown_names,
    stated_terms,
    written_play,
)
from bot.backgammon.rules import (
    BACKGAMMON,
    BAR,
    HYPERGAMMON,
    NACKGAMMON,
    OFF,
    Color,
    Cube,
    Malformed,
)
from bot.runtime.i18n import Message

SGF_START = re.compile(r"\s*+\(\s*+;")

# Only character sets: Python also has codecs such as `punycode`, which are slow or unsafe.
_CHARSET = re.compile(
    rb"\s*\(\s*;.{0,2000}?(?<![A-Z])CA\s*\[\s*"
    rb"((?i:utf-?8|iso|windows|cp|latin|shift|sjis|euc|gb|big5|koi8)[\w-]{0,12})\s*\]",
    re.DOTALL,
)
_TOKEN = re.compile(r"\s*+(?:([();])|([A-Za-z]++)((?:\s*+\[(?:[^\]\\]++|\\.)*+\])++))", re.DOTALL)
_VALUE = re.compile(r"\[((?:[^\]\\]++|\\.)*+)\]", re.DOTALL)
_USED = {"GM", "MI", "PW", "PB", "RU", "RE", "W", "B", "PL", "DI", "AE", "AW", "AB", "CV", "CP"}
_MOST_VALUES = 30
_MOST_PARTS = 4 * MOST_TURNS
"""Marks, properties and values. A turn needs three; turns with analysis fill the file first."""
_PLAYERS = {"W": Color.BLACK, "B": Color.WHITE}
_OWNERS = {"w": Color.BLACK, "b": Color.WHITE, "c": None}
_VARIANTS = {"Nackgammon": NACKGAMMON, "Hypergammon3": HYPERGAMMON}
_ANSWERS = {"take": Kind.TAKE, "drop": Kind.DROP}
_REDOUBLES = {Kind.DOUBLE: Kind.BEAVER, Kind.BEAVER: Kind.RACCOON, Kind.RACCOON: Kind.RACCOON}

_Node = dict[str, list[str]]


def declared_encoding(data: bytes) -> str | None:
    """Return the character set that an `.sgf` file names in its `CA` property, if it is known."""
    found = _CHARSET.match(data)
    try:
        return codecs.lookup(found[1].decode()).name if found else None
    except LookupError:
        return None


def read_sgf(text: str) -> MatchRecord:
    games: list[GameRecord] = []
    roots: list[_Node] = []
    for root, *nodes in _games(text):
        if _value(root, "GM") != "6":
            raise Malformed(Message("That .sgf file is not a backgammon game."))
        roots.append(root)
        games.append(_game(root, nodes, len(games)))
    if len({_info(root).get("length", 0) for root in roots}) > 1:
        raise Malformed(SEVERAL_MATCHES)
    rules = _value(roots[0], "RU").split(":")
    if {"Hypergammon1", "Hypergammon2"} & {*rules}:
        raise Malformed(OTHER_VARIANT)
    terms = stated_terms(
        next((_VARIANTS[rule] for rule in rules if rule in _VARIANTS), BACKGAMMON),
        _info(roots[0]).get("length", 0),
        1 if "NoCube" in rules else USUAL_CUBE_LIMIT,
        crawford="Crawford" in rules,
        jacoby="Jacoby" in rules,
        beavers=has_beaver(games),
    )
    return MatchRecord(shown_names(_value(roots[0], "PW"), _value(roots[0], "PB")), terms, games)


def _games(text: str) -> Iterator[list[_Node]]:
    """Yield the main line of each game, which is the first branch wherever there are variations."""
    nodes: list[_Node] = []
    at = depth = games = turns = parts = 0
    main_line = True
    while token := _TOKEN.match(text, at):
        at = token.end()
        mark, name, values = token.groups()
        depth += (mark == "(") - (mark == ")")
        parts += 1 + (values.count("]") if name in _USED else 0)
        if parts > _MOST_PARTS or depth < (mark != ")") or (mark in (")", None) and not nodes):
            raise Malformed(DAMAGED)
        if mark == ")":
            main_line = depth == 0
            if main_line:
                check_games(games := games + 1)
                yield nodes
                nodes = []
        elif mark == ";" and main_line:
            check_turns(turns := turns + 1)
            nodes.append({})
        elif name in _USED and main_line:
            if values.count("]") > _MOST_VALUES:
                raise Malformed(DAMAGED)
            nodes[-1][name] = [_unescaped(value[:200]) for value in _VALUE.findall(values)]
    if depth or text[at:].strip(" \t\r\n\0\x1a"):
        raise Malformed(DAMAGED)


def _unescaped(value: str) -> str:
    return re.sub(r"\\(.)", r"\1", value) if "\\" in value else value


def _value(node: _Node, name: str) -> str:
    return node.get(name, [""])[0].strip()


def _info(root: _Node) -> dict[str, int]:
    info = {}
    for value in root.get("MI", ()):
        name, _, number = value.partition(":")
        if name in ("length", "game", "ws", "bs"):
            info[name] = int(_shaped(r"[0-9]{1,6}", number.strip())[0])
    return info


def _shaped(pattern: str, value: str) -> re.Match[str]:
    if not (found := re.fullmatch(pattern, value)):
        raise Malformed(DAMAGED)
    return found


def _game(root: _Node, nodes: list[_Node], before: int) -> GameRecord:
    info = _info(root)
    entries = _Entries()
    for node in (root, *nodes):
        entries.add(node)
    entries.finish(_value(root, "RE"))
    return GameRecord(
        info.get("game", before) + 1,
        (info.get("ws", 0), info.get("bs", 0)),
        entries.found,
        crawford="CrawfordGame" in _value(root, "RU"),
    )


class _Entries:
    def __init__(self) -> None:
        self.found: list[Entry] = []
        self._move = 1
        self._turn: Color | None = None
        self._thrown: Entry | None = None
        """Dice that were set, and that no play has used yet."""
        self._set_up: Entry | None = None
        """A set-up comes in several nodes, and is whole only when play goes on."""
        self._cube = Cube()

    def add(self, node: _Node) -> None:
        if "PL" in node:
            self._turn = _PLAYERS[_shaped("[WB]", _value(node, "PL").upper())[0]]
        if node.keys() & {"AE", "AW", "AB"}:
            self._set_up = self._pending()._replace(board=_board(node))
        if "CV" in node:
            self._cube = replace(
                self._cube, value=int(_shaped("[0-9]{1,5}", _value(node, "CV"))[0])
            )
        if "CP" in node:
            self._cube = replace(self._cube, owner=_OWNERS[_shaped("[wbc]", _value(node, "CP"))[0]])
        if node.keys() & {"CV", "CP"}:
            self._set_up = self._pending()._replace(cube=self._cube)
        if "DI" in node:
            dice = int(_shaped("[1-6]{2}", _value(node, "DI"))[0])
            self._catch_up(self._turn)
            self._thrown = Entry(self._move, self._turn, Kind.ROLL, dice)
        for name, player in _PLAYERS.items():
            if name in node:
                self._catch_up(player)
                self.found.append(self._action(player, _value(node, name)))

    def finish(self, result: str) -> None:
        if self._set_up:
            self.found.append(self._set_up._replace(player=self._turn))
        if self._thrown:
            self.found.append(self._thrown)
        if result not in ("", "?", "Void"):
            won = _shaped(r"([WB])\+([0-9]{1,9})(?:R(?:esign)?)?", result)
            self.found.append(Entry(self._move, _PLAYERS[won[1]], Kind.WIN, int(won[2])))

    def _catch_up(self, player: Color | None) -> None:
        """Dice, a new board and then the other player is how an illegal play is saved."""
        if self._thrown and self._thrown.player is not player:
            self.found.append(self._thrown._replace(text=ILLEGAL_PLAY if self._set_up else ""))
            self._move += 1
        if self._set_up:
            self.found.append(self._set_up)
        self._thrown = self._set_up = None

    def _pending(self) -> Entry:
        return self._set_up or Entry(self._move, None, Kind.SET_UP)

    def _action(self, player: Color, value: str) -> Entry:
        last = self.found[-1].kind if self.found else Kind.ROLL
        if last in _REDOUBLES:  # whatever the answer, short of a drop, the cube has been turned
            self._cube = Cube(
                self._cube.value * 2, player if last is Kind.DOUBLE else player.opponent
            )
        if value in _ANSWERS:
            return Entry(self._move, player, _ANSWERS[value])
        if value == "double":
            return Entry(self._move, player, _REDOUBLES.get(last, Kind.DOUBLE))
        dice, letters = _shaped(r"([1-6]{2})((?:[a-z]{2}){0,4})", value).groups()
        points = [_point(letter, player) for letter in letters]
        play = written_play(zip(points[::2], points[1::2], strict=True))
        self._move, self._turn = self._move + 1, player.opponent
        return Entry(self._move - 1, player, Kind.ROLL, int(dice), play)


def _board(node: _Node) -> Board:
    if node.get("AE") != ["a:y"]:
        raise Malformed(DAMAGED)  # the program always clears the board first
    sides = []
    for name, player in _PLAYERS.items():
        points = [_point(_shaped("[a-y]", v)[0], player) for v in node.get(f"A{name}", ())]
        sides.append(tuple(map(points.count, range(1, BAR + 1))))
    return sides[0], sides[1]


def _point(letter: str, player: Color) -> int:
    """Return the point that a letter names, in the player's own numbering."""
    if letter in "yz":
        return BAR if letter == "y" else OFF
    point = ord(letter) - ord("a") + 1
    return point if player is Color.BLACK else BAR - point
