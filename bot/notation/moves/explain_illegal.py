"""Says which rule an illegal move breaks, and with which step, for someone learning the game."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from bot.notation.moves.interpretations import Reading, Run
from bot.notation.moves.routes import Attempt, Route, attempt, routes, stars_hold
from bot.notation.moves.writing import write_path, write_play
from bot.rules import (
    BAR,
    HOME,
    OFF,
    Dice,
    Position,
    Step,
    legal_plays,
    next_steps,
    rearmost,
    unused_pips,
)

_NUMBERS = ("no", "one", "two", "three", "four")


def explain(numberings: Sequence[Sequence[Reading]], position: Position, dice: Dice) -> str:
    """Explains the reading that the player most likely had in mind."""
    if not legal_plays(position, dice):
        return f"You have no legal way to play {dice.spoken}, so the turn passes."
    options = [(reading, at > 0) for at, each in enumerate(numberings) for reading in each]
    reading, climbing = min(options, key=lambda option: _oddness(option[0], position, dice))
    fault = (
        _backwards(reading)
        or _missing_checker(reading, position)
        or _left_on_bar(reading, position)
        or _wrong_length(reading, position, dice)
        or _on_the_board(reading, position, dice)
    )
    return f"{fault} (Points are counted from your own side here.)" if climbing else fault


def is_near_miss(reading: Reading, position: Position, dice: Dice) -> bool:
    """The steps suit the dice and the checkers they name, whatever else is wrong."""
    return not _missing_checker(reading, position) and any(routes(reading, dice.pips))


def _oddness(reading: Reading, position: Position, dice: Dice) -> tuple[int, ...]:
    return (
        sum(not run.goes_forward for run in reading),
        bool(_missing_checker(reading, position)),
        not any(routes(reading, dice.pips)),
        abs(sum(run.points[0] == BAR for run in reading) - position.mine[BAR]),
    )


def _quoted(run: Run) -> str:
    return f"`{write_path(run.points, run.stars)}`"


def _backwards(reading: Reading) -> str | None:
    for run in reading:
        for source, target in pairwise(run.points):
            step = _quoted(Run((source, target)))
            if source == target:
                return f"{step} goes nowhere. A checker moves as many points as a die shows."
            if source < target:
                return f"{step} goes backwards. Your checkers move down, from 24 towards 1."
    return None


def _missing_checker(reading: Reading, position: Position) -> str | None:
    arriving = Counter(run.points[-1] for run in reading)
    leaving: Counter[int] = Counter()
    for run in reading:
        source = run.points[0]
        leaving[source] += 1
        there = position.mine[source] + arriving[source]
        if leaving[source] > there:
            place = "the bar" if source == BAR else f"your {source}-point"
            if not there:
                return f"You have no checker on {place}, so you can't play {_quoted(run)}."
            checkers = "one checker" if there == 1 else f"{there} checkers"
            return f"You have only {checkers} on {place}, which leaves none for {_quoted(run)}."
    return None


def _left_on_bar(reading: Reading, position: Position) -> str | None:
    others = [run for run in reading if run.points[0] != BAR]
    if others and len(reading) - len(others) < position.mine[BAR]:
        return _enter_first(others[0])
    return None


def _enter_first(run: Run) -> str:
    return (
        f"Enter from the bar first. You can't play {_quoted(run)} "
        "while a checker of yours is still on the bar."
    )


def _wrong_length(reading: Reading, position: Position, dice: Dice) -> str | None:
    for run in reading:
        for source, target in pairwise(run.points):
            step = Run((source, target))
            if not any(routes([step], dice.pips)):
                return _no_such_die(step, position, dice)
    for count, run in enumerate(reading, 1):
        if not any(routes(reading[:count], dice.pips)):
            return _no_die_left(reading[: count - 1], run, dice)
    return None


def _no_die_left(earlier: Reading, run: Run, dice: Dice) -> str:
    if dice.is_double:
        moves = f"four moves of {dice.high}"
    else:
        moves = f"one move of {dice.high} and one of {dice.low}"
    if not earlier:
        return f"{_quoted(run)} takes more than you rolled: {dice.spoken} gives you {moves}."
    used = min(sum(map(len, shared)) for shared in routes(earlier, dice.pips))
    written = " ".join(write_path(each.points, each.stars) for each in earlier)
    return (
        f"You don't have the dice left for {_quoted(run)}: {dice.spoken} gives you {moves}, "
        f"and `{written}` already takes {_NUMBERS[used]} of them."
    )


def _no_such_die(step: Run, position: Position, dice: Dice) -> str:
    source, target = step.points
    if dice.is_double:
        lengths = [dice.high * times for times in range(1, 5)]
    else:
        lengths = [dice.low, dice.high, dice.low + dice.high]
    if source == BAR and target in lengths:
        return (
            f"{_quoted(step)} counts from your opponent's side. "
            f"You enter at the far end of the board, so write `bar/{BAR - target}`."
        )
    if target == OFF and rearmost(position.mine) > HOME:
        return _not_home(step, position)
    points = "1 point" if source - target == 1 else f"{source - target} points"
    possible = _listed(lengths, "or")
    return f"{_quoted(step)} moves {points}, but {dice.spoken} moves a checker {possible}."


def _listed(numbers: Sequence[int], word: str) -> str:
    *first, last = map(str, numbers)
    return f"{', '.join(first)} {word} {last}" if first else last


def _on_the_board(reading: Reading, position: Position, dice: Dice) -> str:
    """The dice add up, so the fault shows when the steps are tried."""
    tries = [
        (shared, attempt(position, [step for route in shared for step in route]))
        for shared in routes(reading, dice.pips)
    ]
    played = [(shared, tried) for shared, tried in tries if not tried.stuck]
    if not played:
        # Spending extra dice on a run is the less likely intent, so the plainest try is explained.
        shared, tried = min(tries, key=lambda t: (sum(map(len, t[0])), len(t[1].stuck)))
        return _stuck(reading, shared, tried, [each for each, _ in tries])
    honest = [tried for shared, tried in played if not _false_star(reading, shared, position)]
    if honest:
        return _unfinished(honest, position, dice)
    run = _false_star(reading, played[0][0], position)
    assert run is not None
    return (
        f"{_quoted(run)} hits nothing there. A star marks landing on a lone opposing checker, "
        "so leave it out or check the point."
    )


def _false_star(reading: Reading, shared: Sequence[Route], position: Position) -> Run | None:
    pairs = zip(reading, shared, strict=True)
    return next((run for run, route in pairs if not stars_hold(position, run, route)), None)


def _stuck(
    reading: Reading, shared: Sequence[Route], tried: Attempt, ways: Sequence[Sequence[Route]]
) -> str:
    here = tried.result

    def closed(step: Step) -> bool:
        return step.target != OFF and here.opposing(step.target) > 1

    # A step that waits for a checker to arrive is not the cause; the one holding it up is.
    step = min(tried.stuck, key=lambda s: (not closed(s), not here.mine[s.source]))
    at = next(at for at, route in enumerate(shared) if step in route)
    run = reading[at]
    if closed(step):
        ends = [point for point in run.points[1:] if point != OFF and here.opposing(point) > 1]
        if ends:
            return (
                f"{_quoted(run)} is blocked: your opponent has {here.opposing(ends[0])} checkers "
                f"on your {ends[0]}-point, and two or more close a point."
            )
        stops = sorted({s.target for way in ways for s in way[at] if closed(s)}, reverse=True)
        return (
            f"{_quoted(run)} is blocked on the way. A checker must land after each die, "
            f"and your opponent holds {_listed(stops, 'and')}."
        )
    if here.mine[BAR]:
        return _enter_first(run)
    if rearmost(here.mine) > HOME:
        return _not_home(run, here)
    return (
        f"You can't play {_quoted(run)} yet. A {step.die} bears off from the {step.source}-point "
        f"only when no checker is further back, and you have one on {rearmost(here.mine)}."
    )


def _not_home(run: Run, position: Position) -> str:
    rear = rearmost(position.mine)
    return (
        f"You can't play {_quoted(run)} yet. Bearing off needs all your checkers home, on points "
        f"1 to 6, and you have one on {'the bar' if rear == BAR else rear}."
    )


def _unfinished(tries: Sequence[Attempt], position: Position, dice: Dice) -> str:
    for steps, _, _ in tries:
        if next_steps(position, dice, steps):
            die = unused_pips(dice, steps)[0]
            left = len(legal_plays(position, dice)[0].steps) - len(steps)
            owed = f"a {die}" if left == 1 else f"{_NUMBERS[left]} {die}s"
            return f"You still have {owed} to play after `{write_play(position, dice, steps)}`."
    steps = tries[0].steps
    written = f"`{write_play(position, dice, steps)}`"
    if len(legal_plays(position, dice)[0].steps) == 1:
        return (
            f"Only one die can be played, so it must be the larger, the {dice.high}. "
            f"{written} plays the {dice.low}."
        )
    return (
        f"You must play both dice when there is a way to. After {written} "
        f"the {unused_pips(dice, steps)[0]} can't be played, so start differently."
    )
