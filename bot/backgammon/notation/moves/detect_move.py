"""Tells a move from chat, for messages that were not addressed to the bot."""

import re
from enum import Enum, auto
from itertools import pairwise

from bot.backgammon.notation.moves.spelling import normalize
from bot.backgammon.notation.moves.syntax import LONGEST_MOVE, Group, TypedMove, check_places, parse
from bot.backgammon.rules import BAR, HOME, ROLLS, Malformed

_REACHABLE = {sum(roll.pips[:dice]) for roll in ROLLS for dice in range(1, 5)}
_VERB = re.compile(r"\s*(?:move|play|mv?)\b[ :]+(?=\S)", re.IGNORECASE)
_COURTESY = re.compile(
    r"[ ,](?:gl|hf|glhf|gg|ty|thx|thanks|sorry|good luck|have fun|viel glück|bonne chance"
    r"|(?:buena )?suerte|καλή τύχη|bol şans|よろしく|[:;]-?[)D]|[🙂😊😀😉👍🍀🎲]+)[ ,.!]*$",
    re.IGNORECASE,
)
_SLASHES_AND_PLACES = re.compile(r"(?:bar|(\d\d?))\*? ?/(?:[\d/*(), ]|bar|off?)*", re.ASCII)
_ROLL_IN_FRONT = re.compile(r"^([1-6][1-6])(?= +(?:\d+|bar)/)")
_DATE_OR_MARK = re.compile(
    r"(?:0?\d|1[0-2])/(?:[0-2]?\d|3[01])(?:/\d\d|/\d{4})?"
    r"|(?:[0-2]?\d|3[01])/(?:0?\d|1[0-2])(?:/\d\d|/\d{4})?"
    r"|\d+/(?:100|(?:19|20)\d\d)|24/7/365"
)
_SAYINGS = {(1, 2), (1, 3), (2, 3), (1, 4), (3, 4), (4, 20), (9, 11), (24, 7), (25, 12)}
_TOP_MARK = 12


class Resemblance(Enum):
    """How much a message looks like a move, before any board is consulted."""

    CHAT = auto()
    SAYING = auto()
    """Notation that is more often a mark, a fraction or a score: `9/10`, `24/7`, `6-3`."""
    ATTEMPT = auto()
    """Probably meant as a move, but not in standard form: `8-5 6-5`, `12/16`, `8/5 6/`."""
    MOVE = auto()
    """Steps with slashes that could hardly be anything else."""


def resemblance(text: str) -> Resemblance:
    # `8/5 6/5?` asks about a move. It does not make one.
    if len(text) > LONGEST_MOVE or "?" in normalize(text):
        return Resemblance.CHAT
    text = move_alone(text)
    try:
        typed = parse(_ROLL_IN_FRONT.sub(r"\1:", text))
        check_places(typed.groups)
    except Malformed:
        return _of_broken(normalize(text).strip(" ,!"))
    if not any(group.links for group in typed.groups):
        return _of_bare_numbers(typed)
    if all(set(group.links) == {"/"} for group in typed.groups):
        return _of_slashes(typed)
    return _of_other_links(typed, normalize(text).strip())


def move_alone(text: str) -> str:
    """Return the text without a `move` in front or a `good luck` behind."""
    text = text[verb.end() :] if (verb := _VERB.match(text)) else text
    return _COURTESY.sub("", _COURTESY.sub("", text))


def is_saying(source: int, target: int) -> bool:
    return (source, target) in _SAYINGS


def _of_bare_numbers(typed: TypedMove) -> Resemblance:
    """`24 18 13 9` is two steps. Dice, a countdown and a single pair are chat."""
    places = [group.marks[0].place for group in typed.groups]
    points = [place for place in places if isinstance(place, int)]
    if points != places or len(points) not in (4, 6, 8) or not HOME < max(points) <= BAR:
        return Resemblance.CHAT
    falls = [source - target for source, target in pairwise(points)]
    is_steps = set(falls[::2]) <= _REACHABLE and set(falls) != {1}
    return Resemblance.ATTEMPT if is_steps else Resemblance.CHAT


def _of_broken(text: str) -> Resemblance:
    steps = _SLASHES_AND_PLACES.fullmatch(text)
    if steps and int(steps[1] or BAR) <= BAR and not _DATE_OR_MARK.fullmatch(text):
        return Resemblance.ATTEMPT
    return Resemblance.CHAT


def _of_slashes(typed: TypedMove) -> Resemblance:
    if _has_notation_marks(typed):
        return Resemblance.MOVE
    lengths = [_lengths(group) for group in typed.groups]
    one_way = all(min(each) > 0 or max(each) < 0 for each in lengths)
    if len(lengths) > 1:
        return Resemblance.MOVE if one_way else Resemblance.ATTEMPT
    places = tuple(int(mark.place) for mark in typed.groups[0].marks)
    is_mark = len(places) == 2 and places[1] == 10 and places[0] <= _TOP_MARK
    if not one_way or is_mark or places in _SAYINGS or places[-1] == BAR:
        return Resemblance.SAYING
    # Alone, a rising pair may be a date.
    falls = all(length in _REACHABLE for length in lengths[0])
    return Resemblance.MOVE if falls else Resemblance.ATTEMPT


def _of_other_links(typed: TypedMove, text: str) -> Resemblance:
    if _has_notation_marks(typed) or "/" in text:
        return Resemblance.ATTEMPT
    places = [int(mark.place) for group in typed.groups for mark in group.marks]
    could_be_dice = max(places) <= HOME
    if len(places) < 4 or could_be_dice or not all(group.links for group in typed.groups):
        return Resemblance.SAYING
    return Resemblance.ATTEMPT


def _has_notation_marks(typed: TypedMove) -> bool:
    marks = [mark for group in typed.groups for mark in group.marks]
    if typed.dice or typed.color is not None or any(group.times for group in typed.groups):
        return True
    return any(mark.star or isinstance(mark.place, str) for mark in marks)


def _lengths(group: Group) -> list[int]:
    return [int(source.place) - int(target.place) for source, target in pairwise(group.marks)]


def is_notation(text: str) -> bool:
    """For text after a prefix, which is hardly a saying, and hardly chat."""
    return resemblance(text) is not Resemblance.CHAT
