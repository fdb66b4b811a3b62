"""Finds the starter puzzles in the engine's own play. Run with `python -m tools.starter_puzzles`.

The beginner level plays itself, and its mistakes pass the same tests as a member's would.
"""

import argparse
import asyncio
import random
from collections.abc import AsyncIterator
from itertools import count
from pathlib import Path

from bot.domain.training.decision import black_to_act, has_choice, is_past_opening, is_puzzling
from bot.engine import Choice, Engine, grade, has_clear_answer
from bot.notation import write_xgid
from bot.rules import Dice, Level, Match, Phase, Roll, Terms, apply

TARGET = Path(__file__).parents[1] / "assets" / "puzzles" / "starter.txt"
LENGTHS = (3, 5, 7)
MOVES_APART = 12
"""Within a game, so that no two puzzles look alike."""


async def self_play(engine: Engine) -> AsyncIterator[tuple[int, Match, Choice]]:
    """Each real decision, with a number for its game and what was chosen."""
    games = count()
    while True:
        match, game = Match.start(Terms(length=random.choice(LENGTHS))), next(games)
        while not match.over:
            action = None if match.to_act is None else await engine.decide(match, Level.BEGINNER)
            if has_choice(match):
                yield game, match, action
            match = apply(match, action or Roll(Dice(random.randint(1, 6), random.randint(1, 6))))
            if match.game.result:
                game = next(games)


async def find(quick: Engine, deep: Engine, wanted: dict[Phase, int]) -> list[Match]:
    """`quick` plays and sifts, so that few positions need the `deep` look that the bot takes."""
    found: list[Match] = []
    last = (-1, 0)
    async for game, match, made in self_play(quick):
        too_near = game == last[0] and match.game.moves < last[1] + MOVES_APART
        if not wanted[match.game.phase] or too_near or not is_past_opening(match):
            continue
        for engine in (quick, deep):
            hint = await engine.hint(match, 0)
            if not (is_puzzling(grade(match, hint, made).loss) and has_clear_answer(match, hint)):
                break
        else:
            found.append(black_to_act(match))
            wanted[match.game.phase] -= 1
            last = game, match.game.moves
            if not any(wanted.values()):
                break
    random.shuffle(found)
    return found


async def generate(wanted: dict[Phase, int], seed: int) -> str:
    random.seed(seed)  # for the dice, and for the beginner's errors
    quick, deep = Engine(quick=True, seconds=600), Engine(seconds=600)
    try:
        return "".join(f"{write_xgid(match)}\n" for match in await find(quick, deep, wanted))
    finally:
        await quick.close()
        await deep.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plays", type=int, default=72)
    parser.add_argument("--doubles", type=int, default=12)
    parser.add_argument("--takes", type=int, default=6)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, default=TARGET)
    args = parser.parse_args()
    wanted = {Phase.TO_MOVE: args.plays, Phase.TO_ROLL: args.doubles, Phase.DOUBLED: args.takes}
    args.output.write_text(asyncio.run(generate(wanted, args.seed)), "utf-8")


if __name__ == "__main__":
    main()
