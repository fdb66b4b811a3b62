"""Tells a move from chat, for messages that were not addressed to the bot."""

from itertools import pairwise

from bot.notation.moves.spelling import plain
from bot.notation.moves.syntax import LONGEST_MOVE, Group, Typed, check_places, parse
from bot.rules import ROLLS, Malformed

_REACHABLE = {sum(roll.pips[:dice]) for roll in ROLLS for dice in range(1, 5)}
_TOP_MARKS = ([11, 10], [12, 10])


def is_slash_notation(text: str) -> bool:
    """The whole message is steps written with slashes, though it may be an idiom like `24/7`."""
    return _slash_notation(text) is not None


def looks_like_move(text: str) -> bool:
    """The message is slash notation and could hardly be a date, a score or a saying."""
    typed = _slash_notation(text)
    if typed is None:
        return False
    marks = [mark for group in typed.groups for mark in group.marks]
    if typed.dice or typed.color is not None or any(group.times for group in typed.groups):
        return True
    if any(mark.star or isinstance(mark.place, str) for mark in marks):
        return True
    lengths = [_lengths(group) for group in typed.groups]
    if len(lengths) > 1:
        return all(min(each) > 0 or max(each) < 0 for each in lengths)
    # Alone, a rising pair is usually a fraction or a mark out of ten.
    falls = all(length in _REACHABLE for length in lengths[0])
    return falls and [mark.place for mark in marks] not in _TOP_MARKS


def _slash_notation(text: str) -> Typed | None:
    # `8/5 6/5?` asks about a move. It does not make one.
    if len(text) > LONGEST_MOVE or "?" in plain(text):
        return None
    try:
        typed = parse(text)
        check_places(typed.groups)
    except Malformed:
        return None
    slashes = typed.groups and all(set(group.links) == {"/"} for group in typed.groups)
    return typed if slashes else None


def _lengths(group: Group) -> list[int]:
    return [int(source.place) - int(target.place) for source, target in pairwise(group.marks)]
