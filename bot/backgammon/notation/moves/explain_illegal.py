"""Says which rule an illegal move breaks, and with which step, for someone learning the game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.backgammon.notation.moves.interpretations import Interpretation, Run
from bot.backgammon.notation.moves.routes import Attempt, Route, attempt, routes, stars_hold
from bot.backgammon.notation.moves.writing import write_joined, write_path
from bot.backgammon.rules import (
    BAR,
    HOME,
    OFF,
    Dice,
    Position,
    legal_plays,
    next_steps,
    rearmost,
    unused_pips,
)
from bot.runtime.i18n import Message, Plural


def explain(
    numberings: Sequence[Sequence[Interpretation]], position: Position, dice: Dice
) -> Message:
    """Explains what the player most likely had in mind, in the numbers that they typed."""
    if not legal_plays(position, dice):
        return Message(
            "You have no legal way to play {roll}, so the turn passes.", roll=dice.spoken
        )
    moves = [
        _IllegalMove(runs, position, dice, counting_up=at > 0)
        for at, numbering in enumerate(numberings)
        for runs in numbering
    ]
    return min(moves, key=_IllegalMove.oddness).reason()


def is_near_miss(runs: Interpretation, position: Position, dice: Dice) -> bool:
    """Return whether the steps suit the dice and the checkers, whatever else is wrong."""
    missing = _IllegalMove(runs, position, dice, counting_up=False).missing_checker()
    return not missing and any(routes(runs, dice.pips))


@dataclass(frozen=True, slots=True)
class _IllegalMove:
    runs: Interpretation
    position: Position
    dice: Dice
    counting_up: bool

    def oddness(self) -> tuple[int, ...]:
        return (
            sum(not run.goes_forward for run in self.runs),
            bool(self.missing_checker()),
            not any(routes(self.runs, self.dice.pips)),
            abs(sum(run.points[0] == BAR for run in self.runs) - self.position.mine[BAR]),
        )

    def reason(self) -> Message:
        return (
            self._backwards()
            or self.missing_checker()
            or self._left_on_bar()
            or self._wrong_length()
            or self._on_the_board()
        )

    def _written(self, *runs: Run) -> str:
        return " ".join(write_path(run.points, run.stars, self.counting_up) for run in runs)

    def _number(self, point: int) -> int:
        return BAR - point if self.counting_up else point

    def _backwards(self) -> Message | None:
        for run in self.runs:
            for source, target in pairwise(run.points):
                step = self._written(Run((source, target)))
                if source == target:
                    return Message(
                        "`{step}` goes nowhere. A checker moves as many points as a die shows.",
                        step=step,
                    )
                if source < target:
                    return Message(
                        "`{step}` goes backwards. Your checkers move from {start} towards {end}.",
                        step=step,
                        start=self._number(24),
                        end=self._number(1),
                    )
        return None

    def missing_checker(self) -> Message | None:
        arriving = Counter(run.points[-1] for run in self.runs)
        leaving: Counter[int] = Counter()
        for run in self.runs:
            source = run.points[0]
            leaving[source] += 1
            there = self.position.mine[source] + arriving[source]
            if leaving[source] > there:
                return _too_few(there, self._written(run), source == BAR, self._number(source))
        return None

    def _left_on_bar(self) -> Message | None:
        others = [run for run in self.runs if run.points[0] != BAR]
        if others and len(self.runs) - len(others) < self.position.mine[BAR]:
            return self._enter_first(others[0])
        return None

    def _enter_first(self, run: Run) -> Message:
        return Message(
            "Enter from the bar first. You can't play `{step}` "
            "while a checker of yours is still on the bar.",
            step=self._written(run),
        )

    def _wrong_length(self) -> Message | None:
        for run in self.runs:
            for source, target in pairwise(run.points):
                step = Run((source, target))
                if not any(routes([step], self.dice.pips)):
                    return self._no_such_die(step)
        for count, run in enumerate(self.runs, 1):
            if not any(routes(self.runs[:count], self.dice.pips)):
                return self._no_die_left(self.runs[: count - 1], run)
        return None

    def _no_die_left(self, earlier: Interpretation, run: Run) -> Message:
        step, roll = self._written(run), self.dice.spoken
        if not earlier:
            return Message("`{step}` takes more than the {roll} you rolled.", step=step, roll=roll)
        return Message(
            "After `{earlier}`, the rest of your {roll} is not enough for `{step}`.",
            earlier=self._written(*earlier),
            roll=roll,
            step=step,
        )

    def _no_such_die(self, step: Run) -> Message:
        source, target = step.points
        dice = self.dice
        if dice.is_double:
            lengths = [dice.high * times for times in range(1, 5)]
        else:
            lengths = [dice.low, dice.high, dice.low + dice.high]
        if source == BAR and target in lengths:
            return Message(
                "`{step}` counts from the other side of the board. To enter, write `{entry}`.",
                step=self._written(step),
                entry=self._written(Run((BAR, BAR - target))),
            )
        if target == OFF and rearmost(self.position.mine) > HOME:
            return self._not_home(step, self.position)
        # Translators: {lengths} is a list of numbers, such as "1, 3", and {longest} ends it.
        return Plural(
            "`{step}` moves {n} point, but {roll} moves a checker {lengths} or {longest}.",
            "`{step}` moves {n} points, but {roll} moves a checker {lengths} or {longest}.",
            source - target,
            step=self._written(step),
            roll=dice.spoken,
            lengths=", ".join(map(str, lengths[:-1])),
            longest=lengths[-1],
        )

    def _on_the_board(self) -> Message:
        """Explain a play whose dice add up, by trying its steps on the board."""
        tries = [
            (shared, attempt(self.position, [step for route in shared for step in route]))
            for shared in routes(self.runs, self.dice.pips)
        ]
        played = [(shared, tried) for shared, tried in tries if not tried.stuck]
        if not played:
            # Spending extra dice on a run is the less likely intent, so take the plainest try.
            shared, tried = min(tries, key=lambda t: (sum(map(len, t[0])), len(t[1].stuck)))
            return self._stuck(shared, tried, [each for each, _ in tries])
        if honest := [tried for shared, tried in played if not self._false_star(shared)]:
            return self._unfinished(honest)
        run = self._false_star(played[0][0])
        assert run is not None
        return Message(
            "`{step}` hits nothing. A star means that you hit a checker. Leave the star out, or "
            "check the point.",
            step=self._written(run),
        )

    def _false_star(self, shared: Sequence[Route]) -> Run | None:
        pairs = zip(self.runs, shared, strict=True)
        return next((r for r, route in pairs if not stars_hold(self.position, r, route)), None)

    def _stuck(
        self, shared: Sequence[Route], tried: Attempt, ways: Sequence[Sequence[Route]]
    ) -> Message:
        here = tried.result

        def closed(point: int) -> bool:
            return point != OFF and here.opposing(point) > 1

        # A step that waits for a checker to arrive is not the cause; the one holding it up is.
        step = min(tried.stuck, key=lambda s: (not closed(s.target), not here.mine[s.source]))
        at = next(at for at, route in enumerate(shared) if step in route)
        run = self.runs[at]
        if closed(step.target):
            if ends := list(filter(closed, run.points[1:])):
                return Message(
                    "`{step}` is blocked: your opponent has two or more checkers on point {point}.",
                    step=self._written(run),
                    point=self._number(ends[0]),
                )
            stops = {s.target for way in ways for s in way[at] if closed(s.target)}
            return Plural(
                "`{step}` is blocked on the way. A checker must land after each die, "
                "and your opponent holds point {points}.",
                "`{step}` is blocked on the way. A checker must land after each die, "
                "and your opponent holds points {points}.",
                len(stops),
                step=self._written(run),
                points=", ".join(str(self._number(stop)) for stop in sorted(stops, reverse=True)),
            )
        if here.mine[BAR]:
            return self._enter_first(run)
        if rearmost(here.mine) > HOME:
            return self._not_home(run, here)
        return Message(
            "You can't play `{step}` yet. A {die} bears off from there "
            "only when no checker is further back, and you have one on {point}.",
            step=self._written(run),
            die=step.die,
            point=self._number(rearmost(here.mine)),
        )

    def _not_home(self, run: Run, position: Position) -> Message:
        rear = rearmost(position.mine)
        if rear == BAR:
            return Message(
                "You can't play `{step}` yet. Bearing off needs all your checkers home, "
                "and you have one on the bar.",
                step=self._written(run),
            )
        first, last = sorted(map(self._number, (1, HOME)))
        return Message(
            "You can't play `{step}` yet. Bearing off needs all your checkers home, "
            "on points {first} to {last}, and you have one on {point}.",
            step=self._written(run),
            first=first,
            last=last,
            point=self._number(rear),
        )

    def _unfinished(self, tries: Sequence[Attempt]) -> Message:
        position, dice = self.position, self.dice
        playable = len(legal_plays(position, dice)[0].steps)
        for steps, _, _ in tries:
            if next_steps(position, dice, steps):
                # Translators: {die} is the number on a die, which is still to be played {n} times.
                return Plural(
                    "You still have a {die} to play after `{steps}`.",
                    "You still have {n} moves of {die} to play after `{steps}`.",
                    playable - len(steps),
                    die=unused_pips(dice, steps)[0],
                    steps=write_joined(steps, self.counting_up),
                )
        steps = tries[0].steps
        written = write_joined(steps, self.counting_up)
        if playable == 1:
            return Message(
                "Only one die can be played, so it must be the larger, the {high}. "
                "`{steps}` plays the {low}.",
                high=dice.high,
                steps=written,
                low=dice.low,
            )
        return Message(
            "You must play both dice when there is a way to. After `{steps}` "
            "the {die} can't be played, so start differently.",
            steps=written,
            die=unused_pips(dice, steps)[0],
        )


def _too_few(there: int, step: str, on_bar: bool, point: int) -> Message:
    if on_bar:
        if there:
            return Message("You have no checker left on the bar for `{step}`.", step=step)
        return Message("You have no checker on the bar, so you can't play `{step}`.", step=step)
    if there:
        return Plural(
            "You have only {n} checker on point {point}, which leaves none for `{step}`.",
            "You have only {n} checkers on point {point}, which leaves none for `{step}`.",
            there,
            point=point,
            step=step,
        )
    return Message(
        "You have no checker on point {point}, so you can't play `{step}`.", point=point, step=step
    )
