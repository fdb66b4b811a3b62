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
from bot.backgammon.notation.moves.taps import MOST_TAPS, plan_taps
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
FEW_ENOUGH = 0.99
"""The share of turns that must never show more than `MOST_TAPS` move buttons."""

Turn = tuple[Position, Dice, Position]
"""A position, its roll, and the position that the player made of them."""


def turns(folder: Path) -> Iterator[tuple[Turn, bool]]:
    """Yield each turn with a choice, and whether its player had to press Roll first."""
    for file in sorted([*folder.glob("*.mat"), *folder.glob("*.txt")]):
        try:
            games = read_match(file.read_bytes()).games
        except Refusal:
            continue
        for game in games:
            pressed_roll = False
            for before, action, _ in events(*game):
                position, dice = before.game.position, before.game.dice
                if isinstance(action, Move) and dice and len(legal_plays(position, dice)) > 1:
                    yield (position, dice, play_out(position, dice, action.steps)), pressed_roll
                pressed_roll = before.may_double


def screens(turn: Turn, taken: tuple[Step, ...] = ()) -> list[int] | None:
    """Return how many move buttons are on show at each tap, or None if the play is out of reach.

    The player knows their play and presses the first of its longest buttons. They do not look
    ahead for the quickest route.
    """
    position, dice, result = turn
    plans = [plan_taps(position, dice, taken)]
    if not plans[0].taps:
        return [] if position_after(position, dice, taken) == result else None
    if plans[0].other_die:
        plans.append(plan_taps(position, dice, taken, plans[0].other_die))
    seen = []
    for plan in plans:
        seen.append(len(plan.taps))
        for tap in sorted(plan.taps, key=lambda each: -len(each.steps)):
            steps = (*taken, *tap.steps)
            on_course = _can_become(position_after(position, dice, steps), result)
            if on_course and (rest := screens(turn, steps)) is not None:
                return seen + rest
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
    counts, most_buttons = [], []
    for turn, _ in played:
        seen = screens(turn)
        assert seen is not None, f"no buttons lead to {turn}"
        counts.append(len(seen) + CONFIRM)
        most_buttons.append(max(seen))
    shares = [f"{n} taps {k / len(counts):.0%}" for n, k in sorted(Counter(counts).items())]
    average, rolls = mean(counts), mean(pressed_roll for _, pressed_roll in played)
    print(f"{len(counts)} turns with a choice: {', '.join(shares)}")
    print(f"{average + rolls:.2f} taps with the roll, which {rolls:.0%} of the turns needed")
    print(f"{mean(most_buttons):.1f} move buttons on average, and {max(most_buttons)} at most")
    targets = Targets()
    targets.report(f"{average:.2f} taps without the roll", f"at most {TARGET}", average <= TARGET)
    few = mean(most <= MOST_TAPS for most in most_buttons)
    targets.report(
        f"At most {MOST_TAPS} move buttons in {few:.2%} of the turns",
        f"{FEW_ENOUGH:.0%}",
        few >= FEW_ENOUGH,
    )
    return targets.exit_status


if __name__ == "__main__":
    sys.exit(main())
