"""Plays a whole match through the rules, checking every play, cube action and score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.backgammon.notation.files.boards import board_of
from bot.backgammon.notation.files.endings import WrongPoints
from bot.backgammon.notation.files.game_check import GameCheck
from bot.backgammon.notation.files.record import ILLEGAL_PLAY, GameRecord, Kind, MatchRecord
from bot.backgammon.rules import (
    BACKGAMMON,
    NACKGAMMON,
    Color,
    GameLog,
    GameResult,
    Illegal,
    Match,
    Terms,
    next_game,
)
from bot.runtime.i18n import Message, Plural

_MOST_NOTES = 3
_NACKGAMMON_BOARD = board_of(NACKGAMMON.start, Color.BLACK)


class Finished(NamedTuple):
    number: int
    result: GameResult


@dataclass(frozen=True, slots=True)
class Transcript:
    """Black is the left column."""

    names: tuple[str, str]
    terms: Terms
    games: tuple[GameLog, ...]
    """A game whose board changes other than by a legal play goes on in a further log.

    No log starts with the results before it, which would take memory by the square.
    """
    numbers: tuple[int, ...]
    """The file's number for the game that each log is from."""
    finished: tuple[Finished, ...]
    end: Match
    left_out: tuple[Message, ...]
    """What a review must say that it has not looked at."""


def check_match(record: MatchRecord, for_review: bool) -> Transcript:
    terms, games = _without_markers(record)
    record = replace(record, terms=terms, games=games)
    checked: list[GameCheck] = []
    try:
        checked.extend(_check_games(record, for_review))
    except WrongPoints:
        if record.other_terms is None:
            raise
        record = replace(record, terms=replace(record.other_terms, variant=terms.variant))
        if not _gets_further(record, for_review, len(checked)):
            raise
        checked = list(_check_games(record, for_review))
    return _transcript(record, checked)


def _transcript(record: MatchRecord, checked: Sequence[GameCheck]) -> Transcript:
    notes = [note for game in checked for note in game.left_out]
    if (more := len(notes) - _MOST_NOTES) > 0:
        notes[_MOST_NOTES:] = [
            Plural("{n} more fault is left out.", "{n} more faults are left out.", more)
        ]
    logs = [(game.number, log) for game in checked for log in game.logs]
    results = [(game.number, game.match.game.result) for game in checked]
    begun = [game for game in checked if game.logs or game.was_set_up]
    return Transcript(
        names=record.names,
        terms=record.terms,
        games=tuple(log for _, log in logs),
        numbers=tuple(number for number, _ in logs),
        finished=tuple(Finished(number, result) for number, result in results if result),
        end=begun[-1].match if begun else Match.start(record.terms),
        left_out=tuple(notes),
    )


def _without_markers(record: MatchRecord) -> tuple[Terms, list[GameRecord]]:
    """DailyGammon starts Nackgammon with an "illegal play" that leads to its board."""
    terms, games = record.terms, []
    for game in record.games:
        match game.entries:
            case [marker, set_up, *rest] if (
                terms.variant in (BACKGAMMON, NACKGAMMON)
                and marker.text == ILLEGAL_PLAY
                and set_up.board == _NACKGAMMON_BOARD
            ):
                terms = replace(terms, variant=NACKGAMMON)
                games.append(replace(game, entries=rest))
            case _:
                games.append(game)
    return terms, games


def _gets_further(record: MatchRecord, for_review: bool, passed: int) -> bool:
    try:
        return any(at >= passed for at, _ in enumerate(_check_games(record, for_review)))
    except WrongPoints:
        return False


def _check_games(record: MatchRecord, for_review: bool) -> Iterator[GameCheck]:
    match, unbroken = Match.start(record.terms), False
    for at, game in enumerate(record.games):
        following = record.games[at + 1] if at + 1 < len(record.games) else None
        if match.over:
            if not game.entries and not following:
                return  # some programs head a game that is never played
            raise Illegal(Message("Game {game} comes after the match has ended.", game=game.number))
        start = _start(match, game, unbroken)
        skips = following is not None and following.number > game.number + 1
        next_score = following.score if following and not skips else None
        check = GameCheck(start, game.number, next_score, following is None, record.has_rows)
        check.play(game.entries, for_review)
        match = replace(check.match, results=())
        unbroken = not skips and not check.was_cut_short
        if following and unbroken and match.game.result is None:
            raise Illegal(
                Message("Game {game} has no result, yet another game follows it.", game=game.number)
            )
        yield check


def _start(match: Match, game: GameRecord, unbroken: bool) -> Match:
    """Return the match as it stands when a game starts.

    Where the file begins, or skips games, the heading gives the score.
    """
    behind = any(game.score[color] < match.score[color] for color in Color)
    if behind or (unbroken and game.score != match.score):
        stated, actual = ("{}–{}".format(*score) for score in (game.score, match.score))
        raise Illegal(
            Message(
                "Game {game} starts at {stated}, but the score is {actual}.",
                game=game.number,
                stated=stated,
                actual=actual,
            )
        )
    if unbroken:
        return next_game(match)
    if match.terms.is_match and max(game.score) >= match.terms.length:
        raise Illegal(
            Message(
                "Game {game} starts at a score that has already won the match.", game=game.number
            )
        )
    fresh = Match.start(match.terms)
    if not any(game.score):
        return fresh
    # No heading says whether the Crawford game has been played, but a double shows that it has.
    doubled = any(entry.kind is Kind.DOUBLE for entry in game.entries)
    at_match_point = game.score.count(match.terms.length - 1)
    played = at_match_point > 1 or (at_match_point > 0 and (doubled or game.crawford is False))
    crawford_played = match.crawford_played or played
    return next_game(replace(fresh, score=game.score, crawford_played=crawford_played))
