"""Standard notation, in the mover's numbering unless asked otherwise."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from bot.backgammon.rules import BAR, OFF, Dice, Position, Step

Path = tuple[int, ...]


def write_path(
    points: Iterable[int], stars: Collection[int] = (), counting_up: bool = False
) -> str:
    """Write one checker's path.

    `counting_up` counts the points from the opponent's side, as White may type them.
    """
    names = {BAR: "bar", OFF: "off"}
    return "/".join(
        f"{names.get(point, BAR - point if counting_up else point)}{'*' * (point in stars)}"
        for point in points
    )


def write_steps(steps: Sequence[Step]) -> str:
    """Die by die, in the order played."""
    return " ".join(write_path((step.source, step.target)) + "*" * step.hit for step in steps)


def write_play(position: Position, dice: Dice, steps: Sequence[Step]) -> str:
    """The shortest standard form.

    It names every point that is hit, and a reader prefers the play with no unwritten hit, so it
    reads back to the same play whatever else `position` and `dice` allow.
    """
    return write_joined(steps)


def write_joined(steps: Sequence[Step], counting_up: bool = False) -> str:
    """Write all or part of a play, with each checker's steps joined."""
    return _joined(tuple(steps), counting_up)


@lru_cache(maxsize=4096)
def _joined(steps: tuple[Step, ...], counting_up: bool) -> str:
    """Kept, since every board has some twenty on its buttons."""
    hits = {step.target for step in steps if step.hit}
    return min((_write_paths(paths, hits, counting_up) for paths in _joinings(steps)), key=len)


def write_unmistakable(steps: Sequence[Step]) -> str:
    """Standard form, except `5/4/off` for a `5/off` that one of its two dice would do alone."""
    if len(steps) == 2:
        first, second = steps
        if first.target == second.source and first.source <= second.die:
            hits = {first.target} if first.hit else ()
            return write_path((first.source, first.target, OFF), hits)
    return write_joined(steps)


def _joinings(steps: Sequence[Step]) -> list[list[Path]]:
    """Return every way to join the steps into as few checkers' paths as possible."""
    ways: list[list[Path]] = [[]]
    for source, target, _, _ in sorted(steps, reverse=True):
        joined = []
        for paths in ways:
            arrivals = [at for at, path in enumerate(paths) if path[-1] == source]
            joined += [[*paths[:at], (*paths[at], target), *paths[at + 1 :]] for at in arrivals]
            if not arrivals:
                joined.append([*paths, (source, target)])
        ways = joined
    return ways


def _write_paths(paths: list[Path], hits: set[int], counting_up: bool) -> str:
    ends = {path[-1] for path in paths}
    unwritten = set(hits)
    words = []
    ordered = sorted(paths, key=lambda path: (path[0], path[-1]), reverse=True)
    for (source, *between, target), times in Counter(ordered).items():
        points = [source, *(p for p in between if p in unwritten and p not in ends), target]
        words.append(
            write_path(points, unwritten, counting_up) + (f"({times})" if times > 1 else "")
        )
        unwritten.difference_update(points)
    return " ".join(words)
