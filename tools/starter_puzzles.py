"""Finds the starter puzzles in the engine's own play. Run with `python -m tools.starter_puzzles`.

The beginner level plays itself, and its mistakes pass the same tests as a member's would.
"""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator
from itertools import count
from pathlib import Path
from types import NoneType

from bot.backgammon.engine import Choice, Engine, grade, has_clear_answer
from bot.backgammon.notation import write_xgid
from bot.backgammon.rules import Dice, Double, Drop, Level, Match, Move, Roll, Take, Terms, apply
from bot.features.training.model.decision import (
    black_to_act,
    has_choice,
    is_past_opening,
    is_puzzling,
)

TARGET = Path(__file__).parents[1] / "assets" / "puzzles" / "starter.txt"
WANTED = {Move: 72, Double: 6, NoneType: 6, Take: 3, Drop: 3}
"""By the right answer, or "no double" would solve nearly every cube decision."""
SEED = 1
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


async def find(quick: Engine, deep: Engine) -> list[Match]:
    """`quick` plays and sifts, so that few positions need the `deep` look that the bot takes."""
    wanted, last = Counter(WANTED), (-1, 0)
    found: list[Match] = []
    async for game, match, made in self_play(quick):
        too_near = game == last[0] and match.game.moves < last[1] + MOVES_APART
        if too_near or not is_past_opening(match) or (match.game.dice and not wanted[Move]):
            continue
        for engine in (quick, deep):
            hint = await engine.hint(match, 0)
            _, best, loss = grade(match, hint, made)
            if not (wanted[type(best)] and is_puzzling(loss) and has_clear_answer(match, hint)):
                break
        else:
            found.append(black_to_act(match))
            wanted[type(best)] -= 1
            last = game, match.game.moves
            if not wanted.total():
                break
    random.shuffle(found)
    return found


async def main() -> None:
    random.seed(SEED)  # for the dice, and for the beginner's errors
    quick, deep = Engine(quick=True, seconds=600), Engine(seconds=600)
    try:
        found = await find(quick, deep)
    finally:
        await quick.close()
        await deep.close()
    TARGET.write_text("".join(f"{write_xgid(match)}\n" for match in found), "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
