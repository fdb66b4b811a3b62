"""Counts the taps that it takes to build and confirm the plays of real matches.

Run with `python -m benchmarks.taps [FOLDER]`. Turns that leave no choice are played by the bot,
and so are left out.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.measures import Targets
from bot.backgammon.notation.files import read_match
from bot.backgammon.notation.moves import Tap, plan_taps
from bot.backgammon.rules import (
    Dice,
    Move,
    Position,
    Refusal,
    Step,
    events,
    legal_plays,
    play_out,
    position_after,
)

TARGET = 2.7
CONFIRM = 1

Turn = tuple[Position, Dice, Position]
"""A position, its roll, and the position that the player made of them."""


def turns(folder: Path) -> Iterator[Turn]:
    for file in sorted([*folder.glob("*.mat"), *folder.glob("*.txt")]):
        try:
            games = read_match(file.read_bytes()).games
        except Refusal:
            continue
        for game in games:
            for before, action, _ in events(*game):
                position, dice = before.game.position, before.game.dice
                if isinstance(action, Move) and dice and len(legal_plays(position, dice)) > 1:
                    yield position, dice, play_out(position, dice, action.steps)


def taps(turn: Turn, taken: tuple[Step, ...] = ()) -> int | None:
    """For a player who knows their play and presses the first of its longest buttons.

    They do not look ahead for the quickest route. None if the play cannot be reached from here.
    """
    position, dice, result = turn
    plan = plan_taps(position, dice, taken)
    if not plan.rows:
        return 0 if position_after(position, dice, taken) == result else None
    offered: list[tuple[int, Tap]] = [(1, tap) for tap in plan.taps]
    if plan.other_die:
        offered += [(2, tap) for tap in plan_taps(position, dice, taken, plan.other_die).taps]
    for cost, tap in sorted(offered, key=lambda each: (each[0], -len(each[1].steps))):
        steps = (*taken, *tap.steps)
        on_course = _can_become(position_after(position, dice, steps), result)
        if on_course and (rest := taps(turn, steps)) is not None:
            return cost + rest
    return None


def _can_become(here: Position, result: Position) -> bool:
    """Checkers never move back."""
    return all(sum(here.mine[point:]) >= sum(result.mine[point:]) for point in range(1, 26))


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.taps", description=__doc__)
    default = Path(__file__).resolve().parents[2] / "shared" / "matches"
    parser.add_argument("folder", nargs="?", type=Path, default=default)
    folder = parser.parse_args().folder
    played = list(turns(folder))
    if not played:
        print(f"Skipped: {folder} holds no match files. Name a folder that does.")
        return 0
    counts = []
    for turn in played:
        count = taps(turn)
        assert count is not None, f"no buttons lead to {turn}"
        counts.append(count + CONFIRM)
    shares = [f"{n} taps {k / len(counts):.0%}" for n, k in sorted(Counter(counts).items())]
    buttons = mean(len(plan_taps(position, dice).taps) for position, dice, _ in played)
    print(f"{len(counts)} turns with a choice: {', '.join(shares)}")
    print(f"{buttons:.1f} buttons to choose from at first")
    targets = Targets()
    average = mean(counts)
    targets.report(f"{average:.2f} taps with confirming", f"at most {TARGET}", average <= TARGET)
    return targets.exit_status


if __name__ == "__main__":
    sys.exit(main())
