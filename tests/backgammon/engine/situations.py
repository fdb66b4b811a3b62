"""Positions with well-known answers, and ways to put them in a match."""

import random
from dataclasses import replace

import pytest

from bot.backgammon.engine import Level, why_unavailable
from bot.backgammon.rules import (
    BACKGAMMON,
    Color,
    Cube,
    Dice,
    Format,
    Game,
    Match,
    Phase,
    Position,
    Roll,
    Terms,
    apply,
    split_games,
)

needs_bgsage = pytest.mark.skipif(
    why_unavailable(BACKGAMMON) is not None, reason="bgsage does not run on this machine"
)

SINGLE = Terms(format=Format.SINGLE, length=0)
START = BACKGAMMON.start
# One roll decides it, and 19 of the 36 win.
LAST_ROLL = Position.of({5: 1, 2: 1}, {1: 1})
# The side on roll needs two rolls and the other three.
FAR_AHEAD = Position.of({1: 4}, {1: 6})
# A closed board, with three on the bar and the rest far from home.
GAMMON_COMING = Position.of({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 3, 13: 5, 8: 3, 6: 4})


def situation(
    position=START,
    terms=SINGLE,
    *,
    turn=Color.BLACK,
    dice=None,
    away=None,
    cube=1,
    owner=None,
    crawford=False,
    doubled=False,
):
    """`position` and `away` are as `turn` sees them."""
    score = (0, 0)
    if away:
        terms = replace(terms, format=Format.MATCH, length=max(*away, 7))
        mine, theirs = (terms.length - points for points in away)
        score = (mine, theirs) if turn is Color.BLACK else (theirs, mine)
    phase = Phase.DOUBLED if doubled else Phase.TO_MOVE if dice else Phase.TO_ROLL
    game = Game(position, turn, phase, dice and Dice(*dice), Cube(cube, owner), crawford, moves=2)
    return Match(terms, game, score, crawford_played=bool(away) and 1 in away)


async def play_through(engine, terms, levels=(Level.MASTER, Level.MASTER), seed=1):
    """The computer against itself, as games. The referee refuses anything illegal."""
    dice = random.Random(seed)
    random.seed(seed)  # the engine draws its errors from here
    match, log = Match.start(terms), []
    while not match.over:
        action = None if match.to_act is None else await engine.decide(match, levels[match.to_act])
        log.append(action or Roll(Dice(dice.randint(1, 6), dice.randint(1, 6))))
        match = apply(match, log[-1])
    return split_games(Match.start(terms), log)
