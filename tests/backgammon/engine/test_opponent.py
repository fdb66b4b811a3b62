from dataclasses import replace
from statistics import mean

import pytest

from bot.backgammon.engine import Level
from bot.backgammon.engine.equity.stakes import Stakes
from bot.backgammon.engine.evaluator import Depth
from bot.backgammon.engine.opponent import choose
from bot.backgammon.engine.worker.process import evaluator_for
from bot.backgammon.notation import write_play
from bot.backgammon.rules import (
    BACKGAMMON,
    NACKGAMMON,
    ROLLS,
    Accept,
    Beaver,
    Double,
    Drop,
    Move,
    Position,
    Refuse,
    Resign,
    Take,
    Terms,
    Win,
    apply,
    replay,
)
from tests.backgammon.engine.situations import (
    FAR_AHEAD,
    GAMMON_COMING,
    LAST_ROLL,
    SINGLE,
    START,
    needs_bgsage,
    play_through,
    situation,
)

pytestmark = needs_bgsage

JACOBY = replace(SINGLE, jacoby=True)
BEAVERS = replace(SINGLE, beavers=True)
# One roll decides it, and the side that is doubled wins 10 times in 36.
TEN_MISSES = Position.of({2: 2}, {1: 1})


async def notation(engine, match):
    move = await engine.decide(match, Level.MASTER)
    return set(write_play(match.game.position, match.game.dice, move.steps).split())


@pytest.mark.parametrize(
    ("dice", "play"), [((3, 1), "8/5 6/5"), ((1, 6), "13/7 8/7"), ((4, 2), "8/4 6/4")]
)
async def test_opening_rolls_make_their_points(engine, color, dice, play):
    assert await notation(engine, situation(turn=color, dice=dice)) == set(play.split())


async def test_a_blocked_roll_passes(engine):
    shut_out = situation(GAMMON_COMING.flipped(), dice=(6, 5))
    assert await engine.decide(shut_out, Level.BEGINNER) == Move(())


@pytest.mark.parametrize("level", Level)
async def test_a_won_game_is_finished_without_dawdling(engine, level):
    match = situation(Position.of({6: 1, 1: 1}, {6: 10}), dice=(6, 1))
    assert apply(match, await engine.decide(match, level)).over


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("needs", [2, 3, 4, 7])
async def test_the_trailer_doubles_at_once_after_the_crawford_game(engine, color, level, needs):
    assert await engine.decide(situation(turn=color, away=(needs, 1)), level) == Double()


@pytest.mark.parametrize("level", Level)
async def test_a_hopeless_double_is_dropped(engine, color, level):
    assert await engine.decide(situation(FAR_AHEAD, turn=color, doubled=True), level) == Drop()


@pytest.mark.parametrize(
    ("away", "terms", "answer"),
    [
        (None, SINGLE, Take()),
        ((2, 2), SINGLE, Drop()),  # a drop keeps 32% of the match
        ((3, 2), SINGLE, Take()),
        ((3, 4), SINGLE, Drop()),
        ((3, 4), replace(SINGLE, crawford=False), Take()),  # losing two points hurts less
    ],
)
async def test_the_take_point_follows_the_score(engine, color, away, terms, answer):
    match = situation(TEN_MISSES, terms, turn=color, away=away, doubled=True)
    assert await engine.decide(match, Level.MASTER) == answer


async def test_nobody_doubles_at_the_start(engine, color):
    assert await engine.decide(situation(turn=color), Level.MASTER) is None


async def test_the_last_roll_is_doubled_with_any_edge_and_taken(engine, color):
    match = situation(LAST_ROLL, turn=color)
    assert await engine.decide(match, Level.MASTER) == Double()
    assert await engine.decide(apply(match, Double()), Level.MASTER) == Take()


@pytest.mark.parametrize(
    "match",
    [
        situation(FAR_AHEAD, away=(4, 1), crawford=True),
        situation(FAR_AHEAD, away=(1, 4)),
        situation(FAR_AHEAD, replace(SINGLE, cube=False)),
        situation(FAR_AHEAD, cube=64, owner=situation().game.turn),
        situation(FAR_AHEAD, cube=2, owner=situation().game.turn.opponent),
    ],
    ids=["Crawford", "dead cube", "no cube", "top cube", "their cube"],
)
async def test_no_double_where_the_rules_allow_none(engine, match):
    assert await engine.decide(match, Level.MASTER) is None


async def test_the_jacoby_rule_leaves_nothing_to_play_on_for(engine, color):
    assert await engine.decide(situation(GAMMON_COMING, turn=color), Level.MASTER) is None
    assert (
        await engine.decide(situation(GAMMON_COMING, JACOBY, turn=color), Level.MASTER) == Double()
    )


@pytest.mark.parametrize(
    ("terms", "cube", "answer"),
    [(BEAVERS, 1, Beaver()), (SINGLE, 1, Take()), (BEAVERS, 32, Take())],
)
async def test_the_underdogs_double_is_beavered_where_allowed(engine, color, terms, cube, answer):
    owner = color if cube > 1 else None
    match = situation(START, terms, turn=color, cube=cube, owner=owner, doubled=True)
    assert await engine.decide(match, Level.MASTER) == answer


@pytest.mark.parametrize("on_turn", [True, False])
@pytest.mark.parametrize(("win", "answer"), [(Win.SINGLE, Refuse()), (Win.GAMMON, Accept())])
async def test_a_resignation_must_cover_the_likely_gammon(engine, color, on_turn, win, answer):
    position = GAMMON_COMING.flipped() if on_turn else GAMMON_COMING
    match = situation(position, turn=color, dice=(6, 5) if on_turn else None)
    offered = apply(match, Resign(color if on_turn else color.opponent, win))
    assert await engine.decide(offered, Level.BEGINNER) == answer


async def test_a_single_is_accepted_in_an_even_game(engine, color):
    offered = apply(situation(turn=color, dice=(2, 1)), Resign(color, Win.SINGLE))
    assert await engine.decide(offered, Level.MASTER) == Accept()


@pytest.mark.parametrize(
    "terms",
    [
        Terms(length=3),
        Terms(length=3, crawford=False),
        Terms(length=2, cube=False),
        replace(SINGLE, variant=NACKGAMMON, jacoby=True, beavers=True, top_cube=2),
    ],
    ids=["match", "no Crawford", "no cube", "Nackgammon"],
)
async def test_every_format_is_played_to_its_end(engine, terms):
    games = await play_through(engine, terms, (Level.BEGINNER, Level.MASTER))
    assert replay(*games[-1]).over


def test_weaker_levels_lose_more_but_never_throw_the_game_away():
    evaluator = evaluator_for(BACKGAMMON)
    losses = {level: [] for level in Level}
    for roll, dice in enumerate(ROLLS):
        match = situation(dice=dice)
        plays = evaluator.rank_plays(START, dice, Stakes(), Depth.QUICK)
        cost = {play.steps: plays[0].equity - play.equity for play in plays}
        for level in Level:
            for attempt in range(4):
                move = choose(evaluator, match, level, Depth.QUICK, seed=4 * roll + attempt)
                losses[level].append(cost[move.steps])
    beginner, intermediate, advanced, master = (mean(losses[level]) for level in Level)
    assert beginner > intermediate > advanced > master == 0
    assert max(losses[Level.BEGINNER]) <= 0.3
