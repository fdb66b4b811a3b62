"""Fits written runs to the dice, and the dice to the board."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.backgammon.notation.moves.interpretations import Run
from bot.backgammon.rules import BAR, OFF, Position, Step, legal_steps

Route = tuple[Step, ...]
"""One checker's run, die by die. Whether a step hits is left open until it is played."""


def routes(runs: Sequence[Run], pips: Sequence[int]) -> Iterator[tuple[Route, ...]]:
    """Yield every way to share out some of `pips` so that each run gets where it is going."""
    if not runs:
        yield ()
        return
    source, *stops = runs[0].points
    for route, left in _routes(source, stops, pips):
        for others in routes(runs[1:], left):
            yield (route, *others)


def _routes(
    source: int, stops: Sequence[int], pips: Sequence[int]
) -> Iterator[tuple[Route, Sequence[int]]]:
    if not stops:
        yield (), pips
        return
    for die in dict.fromkeys(pips):
        target = max(source - die, OFF)
        if source > target >= stops[0]:
            left = list(pips)
            left.remove(die)
            for rest, unused in _routes(target, stops[target == stops[0] :], left):
                yield (Step(source, target, die), *rest), unused


def has_blot(position: Position, point: int) -> bool:
    return OFF < point < BAR and position.opposing(point) == 1


def stars_hold(position: Position, run: Run, route: Route) -> bool:
    """Return whether each star marks a blot. The last may stand for a hit on the way."""
    for point in run.stars:
        reach = [step.target for step in route] if point == run.points[-1] else [point]
        if not any(has_blot(position, landing) for landing in reach):
            return False
    return True


class Attempt(NamedTuple):
    """How far a set of steps gets on the board, and those that could not be played."""

    steps: tuple[Step, ...]
    result: Position
    stuck: tuple[Step, ...]


def attempt(position: Position, wanted: Sequence[Step]) -> Attempt:
    """Plays as many of `wanted` as any order allows, in the order given if that works."""
    best = Attempt((), position, tuple(wanted))
    for at, want in enumerate(wanted):
        if want in wanted[:at]:
            continue
        step = next((s for s in legal_steps(position, want.die) if s.source == want.source), None)
        if step:
            rest = attempt(position.after(step), (*wanted[:at], *wanted[at + 1 :]))
            if len(rest.stuck) < len(best.stuck):
                best = rest._replace(steps=(step, *rest.steps))
            if not best.stuck:
                break
    return best
