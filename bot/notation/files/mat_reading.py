"""Reads a `.mat` or `.txt` match file, checking every play, cube action and score."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.notation.files.mat_game import GameReplay, WrongPoints
from bot.notation.files.mat_rows import Entry, Kind, read_entries, spacing_survives
from bot.notation.files.mat_text import GameText, MatchText, split_file
from bot.rules import (
    BACKGAMMON,
    HYPERGAMMON,
    NACKGAMMON,
    TOP_CUBE,
    Color,
    Format,
    GameLog,
    Illegal,
    Malformed,
    Match,
    Terms,
    next_game,
)

_VARIANTS = {
    "": BACKGAMMON,
    "backgammon": BACKGAMMON,
    "standard": BACKGAMMON,
    "nackgammon": NACKGAMMON,
    "hypergammon": HYPERGAMMON,
    "hypergammon3": HYPERGAMMON,
}
_USUAL_CUBE_LIMIT = "1024"

_Game = tuple[GameText, list[Entry]]


@dataclass(frozen=True, slots=True)
class Transcript:
    """Black is the left column. Only the last game can be unfinished."""

    names: tuple[str, str]
    terms: Terms
    games: tuple[GameLog, ...]


def read_mat(data: bytes) -> Transcript:
    text = split_file(data)
    if text.games:
        names = text.games[0].names
    elif {"player1", "player2"} <= text.tags.keys():
        names = (text.tags["player1"], text.tags["player2"])
    else:
        raise Malformed("That is not a match file: it has neither players nor games.")
    spaced = spacing_survives(text.games)
    games = [_seated(game, read_entries(game, spaced), names) for game in text.games]
    terms = _terms(text, games)
    logs: list[GameLog] = []
    try:
        logs.extend(_replay(terms, games))
    except WrongPoints:
        if terms.is_match or "jacoby" in text.tags:
            raise
        # GNU Backgammon writes no Jacoby tag, so only the scores show that the rule was on.
        terms = replace(terms, jacoby=True)
        if not _gets_further(terms, games, len(logs)):
            raise
        logs = list(_replay(terms, games))
    return Transcript(names, terms, tuple(logs))


def _gets_further(terms: Terms, games: Sequence[_Game], passed: int) -> bool:
    try:
        return any(at >= passed for at, _ in enumerate(_replay(terms, games)))
    except WrongPoints:
        return False


def _seated(game: GameText, entries: list[Entry], names: tuple[str, str]) -> _Game:
    """Keeps each player in the column they had in the first game."""
    if game.names == names or game.names != names[::-1]:
        return game, entries
    swapped = [
        entry if entry.column is None else entry._replace(column=entry.column.opponent)
        for entry in entries
    ]
    return replace(game, names=names, score=game.score[::-1]), swapped


def _terms(text: MatchText, games: Sequence[_Game]) -> Terms:
    def switch(tag: str, default: bool) -> bool:
        value = text.tags.get(tag, "").lower()
        return value in ("on", "yes", "true", "1") if value else default

    variant = _VARIANTS.get(re.sub(r"\W", "", text.tags.get("variation", "").lower()))
    if variant is None:
        raise Malformed("That match is not Backgammon, Nackgammon or three-checker Hypergammon.")
    limit = text.tags.get("cubelimit", "")
    top_cube = int(limit if re.fullmatch(r"[1-9][0-9]{0,5}", limit) else _USUAL_CUBE_LIMIT)
    single = text.tags.get("format", "").lower() == "single game"
    beavered = any(entry.kind is Kind.BEAVER for _, entries in games for entry in entries)
    is_match = text.length > 0
    return Terms(
        variant=variant,
        format=Format.MATCH if is_match else Format.SINGLE if single else Format.SESSION,
        length=text.length,
        cube=top_cube > 1,
        crawford=is_match and switch("crawford", True),
        jacoby=not is_match and switch("jacoby", False),
        beavers=not is_match and switch("beaver", beavered),
        top_cube=top_cube if top_cube > 1 else TOP_CUBE,
    )


def _replay(terms: Terms, games: Sequence[_Game]) -> Iterator[GameLog]:
    match = None
    for at, (game, entries) in enumerate(games):
        following = games[at + 1][0] if at + 1 < len(games) else None
        if match and match.over and not entries and not following:
            return  # some programs head a game that is never played
        start = _after(match, game) if match else _first(terms, game, entries)
        replay = GameReplay(start, game.number, following.score if following else None)
        replay.play(entries)
        match = replay.match
        if following and match.game.result is None:
            raise Illegal(f"Game {game.number} has no result, yet another game follows it.")
        if replay.actions:
            yield GameLog(start, tuple(replay.actions))


def _first(terms: Terms, game: GameText, entries: Sequence[Entry]) -> Match:
    """A file may take up a match part of the way through."""
    if terms.is_match and max(game.score) >= terms.length:
        raise Illegal(f"Game {game.number} starts at a score that has already won the match.")
    match = replace(Match.start(terms), score=game.score)
    if not any(game.score):
        return match
    # No heading says whether the Crawford game has been played, but a double shows that it has.
    doubled = any(entry.kind is Kind.DOUBLE for entry in entries)
    match_point = any(match.away(color) == 1 for color in Color)
    return next_game(replace(match, crawford_played=match_point and doubled))


def _after(match: Match, game: GameText) -> Match:
    if match.over:
        raise Illegal(f"Game {game.number} comes after the match has ended.")
    if game.score != match.score:
        stated, actual = ("{}–{}".format(*score) for score in (game.score, match.score))
        raise Illegal(f"Game {game.number} starts at {stated}, but the score is {actual}.")
    return next_game(match)
