"""What a typed move could mean: which numbers pair up or enter, and in whose numbering."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from bot.backgammon.notation.moves.syntax import (
    Group,
    Mark,
    Place,
    TypedMove,
    check_places,
    not_a_move,
)
from bot.backgammon.rules import BAR, HOME, OFF, Color, Dice, Illegal, Position
from bot.runtime.i18n import Message

_MOST_GROUPS = 9
"""The roll, and four steps as pairs of numbers."""
_WHOSE_TURN = {
    Color.BLACK: Message("It is Black's turn, not White's."),
    Color.WHITE: Message("It is White's turn, not Black's."),
}


class Run(NamedTuple):
    """One checker's journey in the mover's numbering, through the points that were written."""

    points: tuple[int, ...]
    stars: frozenset[int] = frozenset()

    @property
    def goes_forward(self) -> bool:
        return all(source > target for source, target in pairwise(self.points))


Interpretation = tuple[Run, ...]


def interpret(
    typed: TypedMove, position: Position, dice: Dice, color: Color, *, unfinished: bool = False
) -> list[list[Interpretation]]:
    """Return the readings in the mover's numbering, then for White those that count upwards.

    With `unfinished`, a last place on its own may be the start of a step still to be typed.
    """
    _check_heading(typed, dice, color)
    if len(typed.groups) > _MOST_GROUPS:
        raise Illegal(Message("That is more steps than {roll} allows.", roll=dice.spoken))
    on_bar = position.mine[BAR] > 0
    pairings = [
        pairing
        for groups in _without_roll(typed, dice)
        for pairing in _pairings(groups, on_bar, unfinished)
    ]
    if not pairings:
        raise not_a_move(Message("Each step needs a point to start from and a point to land on."))
    return [
        [
            runs
            for pairing in pairings
            for runs in _with_entries(_numbered(pairing, counting_up), position, dice)
        ]
        for counting_up in ((False, True) if color is Color.WHITE else (False,))
    ]


def _check_heading(typed: TypedMove, dice: Dice, color: Color) -> None:
    if typed.color not in (None, color):
        raise Illegal(_WHOSE_TURN[color])
    if typed.dice and typed.dice.pips != dice.pips:
        raise Illegal(
            Message("You rolled {roll}, not {typed}.", roll=dice.spoken, typed=typed.dice.spoken)
        )


@cache
def _as_typed(dice: Dice) -> tuple[list[Group], list[Group]]:
    """The roll as `31` and as `3-1`, in either order."""
    return (
        [Group((Mark(10 * a + b),)) for a, b in (dice, dice[::-1])],
        [Group((Mark(a), Mark(b)), ("-",)) for a, b in (dice, dice[::-1])],
    )


def _without_roll(typed: TypedMove, dice: Dice) -> list[tuple[Group, ...]]:
    """Return the groups with and without a leading roll, since a roll like 21 is also a point."""
    groups = typed.groups
    rolls, spoken = _as_typed(dice)
    if len(groups) > 1 and groups[0] in spoken and all("/" in group.links for group in groups[1:]):
        check_places(groups)
        return [groups[1:], groups]
    if not groups or typed.dice or groups[0] not in rolls:
        check_places(groups)
        return [groups]
    rest = groups[1:]
    check_places(rest)
    if int(groups[0].marks[0].place) > BAR:
        return [rest]
    return [groups, rest] if all(group.links for group in rest) else [groups]


class _Entry(NamedTuple):
    """A landing point alone. It is the same point whichever numbering the rest is in."""

    run: Run
    times: int | None


def _pairings(
    groups: Sequence[Group], on_bar: bool, unfinished: bool
) -> Iterator[tuple[Group | _Entry, ...]]:
    if not groups:
        yield ()
        return
    first = groups[0]
    heads: list[tuple[Group | _Entry, int]] = []
    if first.links:
        heads.append((first, 1))
    else:
        (mark,) = first.marks
        if on_bar and (point := _entry_point(mark.place)):
            run = Run((BAR, point), frozenset({point} if mark.star else ()))
            heads.append((_Entry(run, first.times), 1))
        if mark.place != "off" and not first.times:
            if len(groups) == 1 and unfinished:
                heads.append((first, 1))
            if len(groups) > 1 and not groups[1].links and groups[1].marks[0].place != "bar":
                heads.append((groups[1]._replace(marks=(mark, *groups[1].marks)), 2))
    for head, used in heads:
        for tail in _pairings(groups[used:], on_bar, unfinished):
            yield (head, *tail)


def _entry_point(place: Place) -> int | None:
    if isinstance(place, str) or place in (OFF, BAR):
        return None
    if place <= HOME:
        return BAR - place
    return place if place >= BAR - HOME else None


def _numbered(pairing: Sequence[Group | _Entry], counting_up: bool) -> Interpretation:
    def point(place: Place) -> int:
        if isinstance(place, str):
            return BAR if place == "bar" else OFF
        return BAR - place if counting_up else place

    runs: list[Run] = []
    for part in pairing:
        if isinstance(part, _Entry):
            run = part.run
        else:
            stars = frozenset(point(mark.place) for mark in part.marks if mark.star)
            run = Run(tuple(point(mark.place) for mark in part.marks), stars)
        runs += [run] * (part.times or 1)
    return tuple(runs)


def _with_entries(runs: Interpretation, position: Position, dice: Dice) -> Iterator[Interpretation]:
    """Yield readings that add an entry from the bar.

    `19*/1` can leave the bar unwritten, but only if no other checker could be the one meant.
    """
    yield runs
    if not position.mine[BAR]:
        return
    landings = {point for run in runs for point in run.points[1:]}

    def entering(run: Run) -> Run:
        start = run.points[0]
        if BAR - start in dice and not position.mine[start] and start not in landings:
            return run._replace(points=(BAR, *run.points))
        return run

    if (entered := tuple(map(entering, runs))) != runs:
        yield entered
