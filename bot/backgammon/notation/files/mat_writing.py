"""Writes a match as a `.mat` transcript, with Black in the left column."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from bot.backgammon.notation.files.mat_text import VARIATIONS
from bot.backgammon.notation.ids import write_board
from bot.backgammon.rules import (
    Action,
    Beaver,
    Color,
    Cube,
    Double,
    Drop,
    Ending,
    Event,
    Format,
    Match,
    Move,
    Phase,
    Take,
    Terms,
    events_by_game,
)

_COLUMN = 34
_LONGEST_NAME = 30
"""In bytes of UTF-8, which is how GNU Backgammon limits a name."""
_SYNTAX = ':;,#"[]\\'

Cell = tuple[Color, str]


def write_mat(
    start: Match | Terms, names: tuple[str, str], actions: Iterable[Action], *, voided: bool = False
) -> str:
    """Return a match as the text of a .mat file.

    `start` is the match before `actions`, or just its terms if it began in the usual way. The
    format has no place for tied opening rolls, refused offers or a turn under way.
    """
    if isinstance(start, Terms):
        start = Match.start(start)
    terms = start.terms
    black, white = (_harmless(names[color]) or color.label for color in Color)
    if black.casefold() == white.casefold():
        black, white = (_harmless(f"{color.label} {black}") for color in Color)
    lines = [f'; [{tag} "{value}"]' for tag, value in _tags(start, black, white)]
    if voided:
        lines.append('; [Event "Voided match"]')  # a tag that other programs show
    lines += ["", f" {terms.length if terms.is_match else 0} point match"]
    for game in events_by_game(start, actions):
        opening = game[0].before
        if rows := [*_set_up(opening), *_game(game)]:
            left, right = opening.score
            heading = f" {f'{black} : {left}':<{_COLUMN + 3}}  {white} : {right}"
            lines += ["", f" Game {opening.game_number}", heading, *rows]
    return "\n".join(lines) + "\n"


def _harmless(name: str) -> str:
    """Return the name without anything that could end a tag, start a line or pass for a score."""
    kept = (
        " " if c in _SYNTAX or unicodedata.category(c)[0] in "CZ" else c
        for c in unicodedata.normalize("NFKC", name)
    )
    words = " ".join("".join(kept).split())
    return words.encode()[:_LONGEST_NAME].decode(errors="ignore").strip()


def _set_up(start: Match) -> list[str]:
    game, cube = start.game, start.game.cube
    if (game.phase, game.position, cube) == (Phase.OPENING, start.terms.variant.start, Cube()):
        return []
    power = cube.value.bit_length() - 1
    if cube.owner is None:
        owned = f"0 centred {cube.value}" if power else "0"
    else:
        owned = str(power if cube.owner is Color.WHITE else -power)
    return [f"; Set Pos={write_board(game.position, game.turn)}/{owned}"]


def _tags(start: Match, black: str, white: str) -> Iterator[tuple[str, object]]:
    def switch(on: bool) -> str:
        return "On" if on else "Off"

    terms = start.terms
    yield "Site", "backgammon-bot"
    yield "Player 1", black
    yield "Player 2", white
    yield "Variation", VARIATIONS[terms.variant]
    if terms.is_match:
        yield "Crawford", switch(terms.crawford)
        if start.crawford_played and not start.game.crawford:
            yield "PostCrawford", "On"
    else:
        yield "Jacoby", switch(terms.jacoby and terms.cube)
        yield "Beaver", switch(terms.beavers)
    yield "CubeLimit", terms.top_cube if terms.cube else 1
    if terms.format is Format.SINGLE:
        yield "Format", "Single game"


def _game(log: Sequence[Event]) -> list[str]:
    end = log[-1].after
    result = end.game.result
    cells = [cell for event in log for cell in _cells(event)]
    if (first := log[0].before).game.phase is Phase.DOUBLED:
        cells[:0] = _cells(Event(first, Double(), first))
    if result is None:
        return _rows(cells)
    before = log[-1].before.game
    if before.phase is Phase.TO_MOVE and result.ending is not Ending.BORNE_OFF:
        cells.append((before.turn, f"{before.dice}: ???"))
    notes = []
    if result.ending in (Ending.FORFEITED, Ending.TIMED_OUT):
        how = "loses on time" if result.ending is Ending.TIMED_OUT else "forfeits"
        notes.append(f"; {result.winner.opponent.label} {how}")
        if before.phase is Phase.DOUBLED:
            cells.pop()  # left unanswered, the double would be read as dropped
    points = "1 point" if result.points == 1 else f"{result.points} points"
    wins = f"Wins {points}" + (" and the match" if end.over and end.terms.is_match else "")
    if result.ending is Ending.DROPPED and result.winner is Color.WHITE:
        # On a line of its own, GNU Backgammon would count this win on top of the drop.
        return _rows([*cells, (Color.WHITE, f" {wins}")])
    return [*_rows(cells), *notes, " " * (6 + _COLUMN * result.winner) + wins]


def _cells(event: Event) -> list[Cell]:
    game = event.before.game
    mover, other = game.turn, game.turn.opponent
    match event.action:
        case Move(steps):
            # Die by die, with 25 and 0 for the bar and off, is the form that every program reads.
            play = (f"{step.source}/{step.target}{'*' * step.hit}" for step in steps)
            return [(mover, " ".join((f"{game.dice}:", *play)))]
        case Double():
            return [(mover, f" Doubles => {game.cube.value * 2}")]
        case Take():
            return [(other, " Takes")]
        case Drop():
            return [(other, " Drops")]
        case Beaver():
            return [(other, f" Beavers => {game.cube.value * 4}")]
        case _:
            return []


def _rows(cells: Sequence[Cell]) -> list[str]:
    rows: list[list[str]] = []
    for color, text in cells:
        if color is Color.BLACK or not rows or rows[-1][Color.WHITE]:
            rows.append(["", ""])
        rows[-1][color] = text
    return [
        f"{number:3}) {left:<{_COLUMN}}{right}".rstrip()
        for number, (left, right) in enumerate(rows, 1)
    ]
