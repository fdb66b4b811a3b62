"""Takes a match file apart into its tags, its length and the lines of each game."""

import re
from dataclasses import dataclass, field

from bot.backgammon.notation.files.limits import check_games
from bot.backgammon.notation.files.record import SEVERAL_MATCHES, printable
from bot.backgammon.rules import BACKGAMMON, HYPERGAMMON, NACKGAMMON, TAVLA, Malformed
from bot.runtime.i18n import Message

NOT_A_MATCH = Message(
    "I can read only .mat, .txt, .sgf and .xg match files. Open this one in its own program or "
    "site, and export the match as a .mat file."
)
VARIATIONS = {
    BACKGAMMON: "Backgammon",
    NACKGAMMON: "NackGammon",
    HYPERGAMMON: "HyperGammon (3)",
    TAVLA: "Tavla",
}
"""As GNU Backgammon spells them. It does not know Tavla, and reads it as Backgammon."""

CHANGES_THE_GAME = re.compile(
    r"""\d\d:\ *(\w+/\w|cannot\ move|illegal) | \b[1-6]{2}:\ +\w+-\w  # a turn
    | ^\s*((bar|\d\d?)/(off|\d\d?)\*?\s*){1,4}$  # the end of a play, wrapped onto a new line
    | wins\ \d+\ point | =>\ *\d | \b(doubles|takes|drops|beavers|resigns)\W*$
    | auto(matic)?\ ?doubl | xgid\ ?= | \bset\ ?(pos|board|cube|dice|turn|score)""",
    re.VERBOSE | re.IGNORECASE,
)
"""What must be understood or refused, where other text is passed over as prose."""
COMMAND = re.compile(r"\s*[;#]\s*set\s?(\w+\s?=|pos|board|cube|dice|turn|score)", re.IGNORECASE)
"""Looks like a comment, but is none."""

_LONGEST_LINE = 600
_SET_UP_TAGS = {"xgid", "position", "positionid", "gnubgid", "setup", "setpos", "startposition"}
_TAG = re.compile(r'[;#] ?\[([^"\]]+)"([^"]*)" ?\]')
_LENGTH = re.compile(r"(\d{1,4}) ?-? ?points? match\b.*", re.IGNORECASE)
_GAME = re.compile(r"game #?(\d{1,6})(?: ?\([^)]*\))?:?", re.IGNORECASE)
_PLAYERS = re.compile(
    # GNU Backgammon leaves no space after a name and score that fill their 31 columns.
    r"(.*?) ?: ?(\d{1,9})(?: |(?<=.{31})(?=[^\W\d]))(.*?) ?: ?(\d{1,9})(?: [^:]*)?"
)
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


def split_file(content: str) -> MatchText:
    tags: dict[str, str] = {}
    length = None
    games: list[GameText] = []
    heading = None  # the number of a game whose players' line comes next
    early: list[str] = []  # a set-up may stand between a game's number and its players
    stray = None
    for number, whole in enumerate(re.split(r"\r\n?|\n", content), 1):
        line = printable(_TERMINAL_COLOR.sub("", whole[:_LONGEST_LINE]))
        words = " ".join(line.split())
        is_comment = words.startswith((";", "#"))
        if not is_comment and CHANGES_THE_GAME.search(" ".join(whole[_LONGEST_LINE:].split())):
            stray = stray or number
        if not words:
            continue
        if heading is not None and (players := _PLAYERS.fullmatch(words)):
            left, right = (_RATING.sub("", name) for name in players.group(1, 3))
            score = int(players[2]), int(players[4])
            games.append(GameText(heading, (left, right), score, early))
            check_games(len(games))
            heading, early = None, []
        elif tag := _TAG.match(words):
            name = tag[1].replace(" ", "").lower()
            tags.setdefault(name, tag[2].strip())
            if name in _SET_UP_TAGS and tag[2].strip():
                stray = stray or number
        elif heading is not None:
            if not is_comment:
                raise Malformed(
                    Message(
                        "Game {game} does not start with the players' names and scores.",
                        game=heading,
                    )
                )
            early.append(line)
        elif found := _LENGTH.fullmatch(words):
            if games:
                raise Malformed(SEVERAL_MATCHES)
            length = int(found[1])
        elif found := _GAME.fullmatch(words):
            heading = int(found[1])
        elif games:
            games[-1].lines.append(line)
        elif COMMAND.match(words) or (
            length is not None and not is_comment and CHANGES_THE_GAME.search(words)
        ):
            stray = stray or number
    if length is None:
        raise Malformed(NOT_A_MATCH)
    if stray:
        raise Malformed(
            Message("Line {line} seems to change the game, but I can't read it.", line=stray)
        )
    return MatchText(tags, length, games)
