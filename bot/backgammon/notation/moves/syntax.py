"""The grammar of a typed move, before any board gives it a meaning."""

import re
from typing import Literal, NamedTuple

from bot.backgammon.notation.moves.spelling import normalize
from bot.backgammon.rules import BAR, Color, Dice, Malformed
from bot.runtime.i18n import Message

LONGEST_MOVE = 200
_UNREADABLE = Message("I can't read that as a move.")

Place = int | Literal["bar", "off"]
"""The two words mean the same in either player's numbering, which 25 and 0 do not."""


class Mark(NamedTuple):
    place: Place
    star: bool = False


class Group(NamedTuple):
    """Places written as one, like `24/18*/14(2)`, or a single place that stands alone."""

    marks: tuple[Mark, ...]
    links: tuple[str, ...] = ()
    times: int | None = None


class TypedMove(NamedTuple):
    color: Color | None
    dice: Dice | None
    groups: tuple[Group, ...]


_COLORS = {"b": Color.BLACK, "w": Color.WHITE}
_HEADING = re.compile(
    r"""[ ,]*
    (?:\d{1,3}[),]\ *(?=[a-z ]*\d\d\ ?:))?  # the row number of a transcript
    (?:(?P<color>black|white|[bw](?=\ ?(?:[1-6][-,]?[1-6]\ ?)?:))(?![a-z])[ ,:]*)?
    (?:
        \(?(?P<dice>\d\ ?[-,/]?\ ?\d)\)?\ ?:
        | (?P<plain_dice>(?(color)[3-6][1-6]|(?!)))(?=\ |$)
    )?""",
    re.VERBOSE | re.ASCII,
)
_NO_MOVE = re.compile(r"[ ,(]*(can ?(no)?t move|no (move|play)|pass)[ ,)!]*")
_TOKEN = re.compile(
    r"""(?P<times>\(\ ?x?\ ?\d+\ ?x?\ ?\)|x\ ?\d+|twice)
    | (?P<place>\d+|(?:bar|b|off|o)(?=x|[^a-z]|$))
    | (?P<link>[-=]*>+|-+|/|to(?![a-z]))
    | (?P<star>\*)
    | (?P<bracket>[()])
    | (?P<comma>[,!?]|(?:and|then|from)(?![a-z]))
    | (?P<other>[^ ])""",
    re.VERBOSE | re.ASCII,
)
_TIMES_FIRST = re.compile(r"(?<![^ ,])(\d) ?x ?(\w+(?:\*?[-/>]\w+)+\*?)")
_TIMES_LAST = re.compile(r"(?<=[ ,])(\d)x(?![^ ,])")


def not_a_move(reason: Message = _UNREADABLE) -> Malformed:
    return Malformed(
        # Translators: {reason} is a whole sentence. Notation, `bar` and `off` too, stays as it is.
        Message(
            "{reason} Write each checker as from/to, like `24/20 13/8`, `bar/22` or `6/off`.",
            reason=reason,
        )
    )


def parse(text: str) -> TypedMove:
    """Split a typed move into groups. It has none if no step was written."""
    if len(text) > LONGEST_MOVE:
        raise not_a_move(Message("That is too long to be a move."))
    text = normalize(text)
    heading = _HEADING.match(text)
    assert heading is not None  # every part of it is optional
    color = _COLORS[heading["color"][0]] if heading["color"] else None
    digits = [int(d) for d in heading["dice"] or heading["plain_dice"] or "" if d.isdigit()]
    if not all(1 <= die <= 6 for die in digits):
        raise not_a_move(Message("A die shows 1 to 6."))
    body = text[heading.end() :].strip()
    groups = () if _NO_MOVE.fullmatch(body) else _groups(_counts_behind(body))
    return TypedMove(color, Dice(*digits) if digits else None, groups)


def says_no_move(text: str) -> bool:
    return bool(_NO_MOVE.fullmatch(normalize(text).rpartition(":")[2]))


def _counts_behind(body: str) -> str:
    """Put each count behind its step.

    A `2x` between two steps could belong to either, so only the ends of the text can tell.
    """
    if _TIMES_FIRST.match(body):
        return _TIMES_FIRST.sub(r"\2(\1)", body)
    return _TIMES_LAST.sub(r"(\1)", body) if body.endswith("x") else body


def _groups(body: str) -> tuple[Group, ...]:
    groups: list[Group] = []
    link = None
    attached = False  # whether a star, count or link here has a place to belong to
    depth = 0
    for token in _TOKEN.finditer(body):
        kind, word = token.lastgroup, token[0]
        if kind == "place":
            mark = Mark(_place(word))
            if link:
                marks, links, _ = groups.pop()
                groups.append(Group((*marks, mark), (*links, link)))
            else:
                groups.append(Group((mark,)))
            link, attached = None, True
        elif link or kind == "other":
            raise not_a_move()
        elif kind in ("comma", "bracket"):
            depth += (word == "(") - (word == ")")
            attached = False
        elif not attached:
            raise not_a_move()
        elif kind == "star":
            *before, last = groups[-1].marks
            groups[-1] = groups[-1]._replace(marks=(*before, last._replace(star=True)))
        elif groups[-1].times and (kind == "times" or word == "/"):
            raise not_a_move()
        elif kind == "times":
            groups[-1] = groups[-1]._replace(times=_times(word))
        elif groups[-1].times:
            attached = False  # a count closes its step, so this dash only parts it from the next
        else:
            link = word
    if link or depth:
        raise not_a_move(Message("That move is not finished."))
    return tuple(part for group in groups for part in _parted(group))


def _place(word: str) -> Place:
    if word.isdigit():
        return int(word)
    return "bar" if word[0] == "b" else "off"


def _times(word: str) -> int:
    times = 2 if word == "twice" else int(word.strip("(x) "))
    if not 1 <= times <= 4:
        raise not_a_move(Message("A step can be repeated at most four times, as in `13/8(4)`."))
    return times


def _parted(group: Group) -> list[Group]:
    """Split a group that holds several steps.

    In `24/20-13/8` the odd mark out parts two steps instead of joining them.
    """
    marks, links, times = group
    for at in range(1, len(links) - 1):
        if links[0] == links[at - 1] == links[at + 1] != links[at]:
            rest = Group(marks[at + 1 :], links[at + 1 :], times)
            return [Group(marks[: at + 1], links[:at]), *_parted(rest)]
    return [group]


def check_places(groups: tuple[Group, ...]) -> None:
    """Refuses places that no numbering has, and `bar` or `off` at the wrong end of a step."""
    for group in groups:
        places = [mark.place for mark in group.marks]
        if any(isinstance(place, int) and place > BAR for place in places):
            raise not_a_move(Message("The points are numbered 1 to 24."))
        if "bar" in places[1:] or "off" in places[:-1]:
            raise not_a_move(
                Message("A step can only start on the bar, and only end off the board.")
            )
