"""The PR of each level, from matches against itself that the coach then reviews."""

import random
from statistics import stdev

from bot.backgammon.engine import Engine, Level, PlayerReview, why_unavailable
from bot.backgammon.rules import (
    BACKGAMMON,
    HYPERGAMMON,
    Action,
    Dice,
    GameLog,
    Match,
    Roll,
    Terms,
    apply,
    split_games,
)

AIMS = {
    Level.BEGINNER: "about 20",
    Level.INTERMEDIATE: "about 12",
    Level.ADVANCED: "about 6",
    Level.MASTER: "under 2",
}


async def measure_levels(engine: Engine, decisions: int) -> None:
    for variant in (BACKGAMMON, HYPERGAMMON):
        if why := why_unavailable(variant):
            print(f"\nSkipped the levels. {why}")
            continue
        print(f"\n{variant.name}: each level against itself in 5-point matches")
        for level, aim in AIMS.items():
            # The top level is slow, and errs so little that a smaller sample says as much.
            wanted = decisions // 3 if level is Level.MASTER else decisions
            dice = random.Random(f"{level} dice")
            random.seed(f"{level} errors")  # the engine draws its errors from here
            players: list[PlayerReview] = []
            while sum(player.decisions for player in players) < wanted:
                games = await _play(engine, Terms(variant, length=5), level, dice)
                players += (await engine.review(games, user=0)).players
            print(f"{level.value:<14}{_summary(players)}  [{aim}]", flush=True)


async def _play(engine: Engine, terms: Terms, level: Level, dice: random.Random) -> list[GameLog]:
    match = Match.start(terms)
    log: list[Action] = []
    while not match.over:
        action = None if match.to_act is None else await engine.decide(match, level)
        log.append(action or Roll(Dice(dice.randint(1, 6), dice.randint(1, 6))))
        match = apply(match, log[-1])
    return split_games(Match.start(terms), log)


def _summary(players: list[PlayerReview]) -> str:
    """With the standard error, taking each player's match as one sample."""
    decisions = sum(player.decisions for player in players)
    rate = sum(player.loss for player in players) / decisions
    residuals = [player.loss - rate * player.decisions for player in players]
    error = stdev(residuals) * len(players) ** 0.5 / decisions
    return f"PR {500 * rate:4.1f} ± {500 * error:.1f} in {decisions} decisions"
