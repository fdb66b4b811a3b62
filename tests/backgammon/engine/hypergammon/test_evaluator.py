import subprocess
import sys
from dataclasses import replace

import pytest

from bot.backgammon.engine.equity.chances import share
from bot.backgammon.engine.equity.cube_action import gain_by_doubling, right_answer
from bot.backgammon.engine.equity.match_equity import CubeUse
from bot.backgammon.engine.equity.stakes import Owner, Stakes
from bot.backgammon.engine.evaluator import Depth
from bot.backgammon.engine.hypergammon import HypergammonEvaluator
from bot.backgammon.rules import HYPERGAMMON, OFF, Dice, Drop, Position, Take, legal_plays

START = HYPERGAMMON.start
JACOBY = Stakes(jacoby=True)
NO_CUBE = Stakes(top_cube=1)
ONE_POINT = Stakes(away=(1, 1))
CRAWFORD = Stakes(away=(2, 1), crawford=True, cube_use=CubeUse.NO_CRAWFORD)
ALL_STAKES = [
    NO_CUBE,
    Stakes(),
    JACOBY,
    Stakes(2, Owner.ME),
    Stakes(64, Owner.THEM),
    ONE_POINT,
    CRAWFORD,
    Stakes(away=(25, 25)),
    Stakes(2, Owner.ME, away=(7, 2)),
    Stakes(away=(3, 5), top_cube=1, cube_use=CubeUse.NO_CUBE),
]


def board(mine, theirs):
    return Position.of(mine, theirs, 3)


# One roll decides it, and 19 of the 36 win.
LAST_ROLL = board({5: 1, 2: 1}, {1: 1})
GAMMON_CERTAIN = board({1: 2}, {13: 3})


@pytest.fixture(scope="module")
def evaluator():
    return HypergammonEvaluator()


def test_the_last_roll_is_exact(evaluator):
    cube = evaluator.judge_cube(LAST_ROLL, Stakes(), Depth.DEEP)
    assert (cube.no_double, cube.take) == pytest.approx((2 / 36, 4 / 36))
    assert cube.chances == pytest.approx((19 / 36, 0, 0, 0, 0))


@pytest.mark.parametrize("away", [(2, 2), (3, 5), (5, 3), (7, 2), (25, 24)])
def test_the_last_roll_is_exact_at_any_score(evaluator, away):
    stakes = Stakes(away=away)
    cube = evaluator.judge_cube(LAST_ROLL, stakes, Depth.DEEP)
    for equity, played_for in ((cube.no_double, stakes), (cube.take, stakes.doubled())):
        exact = (19 * played_for.worth(1) + 17 * played_for.worth(-1)) / 36
        assert stakes.to_worth(equity) == pytest.approx(exact)


def test_the_take_point_moves_with_the_score(evaluator):
    one_in_four = board({6: 1}, {1: 1})
    answers = {
        away: right_answer(evaluator.judge_cube(one_in_four, stakes, Depth.DEEP), stakes)
        for away in [(2, 2), (4, 2)]
        for stakes in [Stakes(away=away)]
    }
    assert answers == {(2, 2): Drop(), (4, 2): Take()}


def test_a_certain_gammon_is_too_good_to_double_unless_under_jacoby(evaluator):
    assert evaluator.judge_cube(GAMMON_CERTAIN, Stakes(), Depth.DEEP)[:2] == (2, 4)
    assert evaluator.judge_cube(GAMMON_CERTAIN, JACOBY, Depth.DEEP)[:2] == (1, 4)
    assert evaluator.assess(GAMMON_CERTAIN, Stakes(), Depth.DEEP).equity == 2


@pytest.mark.parametrize(
    ("stakes", "equity"), [(NO_CUBE, 3), (Stakes(), 3), (JACOBY, 1), (ONE_POINT, 1), (CRAWFORD, 3)]
)
def test_a_play_that_ends_the_game_is_worth_its_result(evaluator, stakes, equity):
    (play,) = evaluator.rank_plays(board({1: 2}, {25: 3}), Dice(2, 1), stakes, Depth.DEEP)
    assert play.equity == pytest.approx(equity)
    assert play.chances == (1, 1, 1, 0, 0)


def test_nobody_doubles_from_the_start(evaluator):
    for stakes in (Stakes(), JACOBY, Stakes(away=(7, 7))):
        assert gain_by_doubling(evaluator.judge_cube(START, stakes, Depth.DEEP), stakes) < 0


def test_a_long_match_is_nearly_a_single_game(evaluator):
    position = board({13: 1, 8: 1, 6: 1}, {24: 1, 20: 1, 11: 1})
    single = evaluator.judge_cube(position, Stakes(), Depth.DEEP)
    match = evaluator.judge_cube(position, Stakes(away=(25, 25)), Depth.DEEP)
    assert match[:2] == pytest.approx(single[:2], abs=0.04)


def test_after_the_crawford_game_the_cube_is_as_good_as_turned(evaluator):
    stakes = Stakes(away=(3, 1), cube_use=CubeUse.NO_CRAWFORD)
    cube = evaluator.judge_cube(START, stakes, Depth.DEEP)
    assert cube.take - 0.02 < cube.no_double <= cube.take + 1e-9


@pytest.mark.parametrize("stakes", ALL_STAKES)
def test_the_answers_agree_with_each_other(evaluator, stakes):
    position, dice = board({20: 1, 13: 1, 7: 1}, {22: 1, 16: 1, 9: 1}), Dice(4, 2)
    plays = evaluator.rank_plays(position, dice, stakes, Depth.QUICK)
    assert {play[:2] for play in plays} == set(legal_plays(position, dice))
    equities = [play.equity for play in plays]
    assert equities == sorted(equities, reverse=True)

    by_roll = evaluator.equity_by_roll(position, stakes)
    assert by_roll[dice] == pytest.approx(equities[0], abs=1e-4)
    average = sum(share(roll) * equity for roll, equity in by_roll.items())
    assert evaluator.assess(position, stakes, Depth.QUICK).equity >= average - 1e-9


def test_a_blocked_roll_has_no_plays_and_is_worth_passing(evaluator):
    position, dice = board({25: 1, 8: 2}, {6: 2, 13: 1}), Dice(6, 6)
    assert evaluator.rank_plays(position, dice, NO_CUBE, Depth.DEEP) == []
    passing = -evaluator.assess(position.flipped(), NO_CUBE, Depth.DEEP).equity
    assert evaluator.equity_by_roll(position, NO_CUBE)[dice] == pytest.approx(passing, abs=0.03)


def test_a_won_race_is_played_naturally(evaluator):
    plays = evaluator.rank_plays(board({3: 1, 2: 1, 1: 1}, {18: 2}), Dice(2, 1), JACOBY, Depth.DEEP)
    assert plays[0].equity == plays[-1].equity == 1
    assert plays[0].result.mine[OFF] == 2


def test_the_top_of_the_cube_is_played_without_one(evaluator):
    top = replace(Stakes(), cube=64, owner=Owner.ME)
    assert evaluator.assess(START, top, Depth.DEEP) == evaluator.assess(START, NO_CUBE, Depth.DEEP)


def test_it_loads_only_when_wanted_and_needs_neither_numba_nor_bgsage():
    program = """
import sys, bot.backgammon.engine
assert "bot.backgammon.engine.hypergammon" not in sys.modules
from bot.backgammon.engine.hypergammon import HypergammonEvaluator
HypergammonEvaluator()
assert not {"numba", "bgsage"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)
