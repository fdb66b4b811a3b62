"""What a file says happened, in one form for every format, before the rules have checked it."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.backgammon.notation.ids.snapshot import Checkers
from bot.backgammon.rules import BAR, TOP_CUBE, Color, Cube, Format, Terms, Variant
from bot.runtime.i18n import Message

USUAL_CUBE_LIMIT = 1024
ILLEGAL_PLAY = "illegal play"
"""What stands for the play where the file gives only the board that it led to."""

DAMAGED = Message("That file is damaged or cut short. Save or export it again.")
OTHER_VARIANT = Message(
    "That match is not Backgammon, Nackgammon, Tavla or three-checker Hypergammon."
)
SEVERAL_MATCHES = Message("That file holds more than one match. Save each match in its own file.")

_LONGEST_NAME = 100

Board = tuple[Checkers, Checkers]
"""Black's and White's."""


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
    SET_UP = "set up"


class Entry(NamedTuple):
    row: int
    """The number of the move, in a format that has no rows."""
    player: Color | None
    """Black is the left column. None where the file does not tell."""
    kind: Kind
    number: int | None = None
    """The dice as two digits, the value of the cube, or the points."""
    text: str = ""
    """The play, or the words after the number."""
    board: Board | None = None
    cube: Cube | None = None
    """A set-up changes the board, the cube or both."""
    beside_play: bool = False
    """A `Wins` may be in the right column only because the left one was taken."""


@dataclass(slots=True)
class GameRecord:
    number: int
    score: tuple[int, int]
    entries: list[Entry] = field(default_factory=list)
    crawford: bool | None = None
    """Whether this is the Crawford game, where the format says."""


@dataclass(frozen=True, slots=True)
class MatchRecord:
    names: tuple[str, str]
    terms: Terms
    games: Sequence[GameRecord]
    has_rows: bool = False
    other_terms: Terms | None = None
    """The terms to try if the scores do not fit those that the file states."""


def stated_terms(
    variant: Variant, length: int, top_cube: int, *, crawford: bool, jacoby: bool, beavers: bool
) -> Terms:
    """Programs also save the rules that do not apply. A `top_cube` of 1 is no cube."""
    return Terms(
        variant=variant,
        format=Format.MATCH if length else Format.SESSION,
        length=length,
        cube=top_cube > 1,
        crawford=crawford and length > 0,
        jacoby=jacoby and not length,
        beavers=beavers and not length,
        top_cube=top_cube if top_cube > 1 else TOP_CUBE,
    )


def has_beaver(games: Iterable[GameRecord]) -> bool:
    return any(entry.kind is Kind.BEAVER for game in games for entry in game.entries)


def signed_board(places: Sequence[int]) -> Board:
    """Read a board from White's bar, Black's points and Black's bar. White's are negative."""
    black = (*(max(count, 0) for count in places[1:BAR]), abs(places[BAR]))
    white = (*(max(-count, 0) for count in reversed(places[1:BAR])), abs(places[0]))
    return black, white


def written_play(steps: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{source}/{target}" for source, target in steps)


def shown_names(black: str, white: str) -> tuple[str, str]:
    """Return both names on one line each, without control characters."""
    left, right = (" ".join(printable(name[:_LONGEST_NAME]).split()) for name in (black, white))
    return left or Color.BLACK.label, right or Color.WHITE.label


def printable(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\t" else " " * c.isspace() for c in text)
