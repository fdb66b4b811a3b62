import random
from dataclasses import replace

import pytest

from bot.backgammon.engine.equity.match_equity import CubeUse
from bot.backgammon.engine.equity.stakes import Owner, Stakes
from bot.backgammon.engine.evaluator import Depth
from bot.backgammon.engine.worker.process import evaluator_for
from bot.backgammon.rules import BACKGAMMON, OFF, ROLLS, Dice, Position, legal_plays
from tests.backgammon.engine.situations import GAMMON_COMING, LAST_ROLL, START, needs_bgsage

pytestmark = needs_bgsage

EVERY_KIND = [
    Stakes(),
    Stakes(jacoby=True, beavers=True),
    Stakes(top_cube=1),
    Stakes(cube=32, owner=Owner.ME),
    Stakes(away=(5, 3)),
    Stakes(away=(2, 25), cube=2, owner=Owner.THEM),
    Stakes(away=(4, 1), crawford=True, cube_use=CubeUse.NO_CRAWFORD),
    Stakes(away=(5, 1), cube_use=CubeUse.NO_CRAWFORD),
    Stakes(away=(5, 3), cube_use=CubeUse.NO_CRAWFORD),
    Stakes(away=(5, 3), cube_use=CubeUse.NO_CUBE, top_cube=1),
]


@pytest.fixture
def evaluator():
    return evaluator_for(BACKGAMMON)


def test_bgsage_plays_each_roll_as_the_rules_allow():
    from bot.backgammon.engine.neural.network import Network, board_of

    network, chance, position = Network(), random.Random(3), START
    for _ in range(40):
        boards = network.best_boards(board_of(position), Stakes())
        for dice, board in zip(ROLLS, boards, strict=True):
            results = [play.result for play in legal_plays(position, dice)] or [position]
            assert board in map(board_of, results)
        plays = legal_plays(position, chance.choice(ROLLS))
        position = (chance.choice(plays).result if plays else position).flipped()


@pytest.mark.parametrize("depth", Depth)
@pytest.mark.parametrize("stakes", EVERY_KIND)
def test_a_winning_play_is_worth_exactly_its_gammon(evaluator, stakes, depth):
    best, *_ = evaluator.rank_plays(Position.of({6: 1, 1: 1}, {13: 15}), Dice(6, 1), stakes, depth)
    assert best.result.mine[OFF] == 15
    assert best.equity == pytest.approx(stakes.to_equity(stakes.worth(2)), abs=1e-3)


@pytest.mark.parametrize("depth", Depth)
@pytest.mark.parametrize("stakes", [stakes for stakes in EVERY_KIND if stakes.may_double])
def test_the_last_roll_has_its_exact_cube_equities(evaluator, stakes, depth):
    def exact(played_for):
        return stakes.to_equity((19 * played_for.worth(1) + 17 * played_for.worth(-1)) / 36)

    cube = evaluator.judge_cube(LAST_ROLL, stakes, depth)
    assert cube.chances.win == pytest.approx(19 / 36, abs=1e-4)
    assert cube.no_double == pytest.approx(exact(stakes), abs=1e-3)
    assert cube.take == pytest.approx(exact(stakes.doubled()), abs=1e-3)


@pytest.mark.parametrize("depth", Depth)
def test_every_play_is_ranked_in_order(evaluator, depth):
    dice = Dice(6, 2)
    worst = evaluator.rank_plays(START, dice, Stakes(), Depth.QUICK)[-1]
    plays = evaluator.rank_plays(START, dice, Stakes(), depth, worst.result)
    assert {play[:2] for play in plays} == set(legal_plays(START, dice))
    assert [p.equity for p in plays] == sorted((p.equity for p in plays), reverse=True)
    searched = next(play for play in plays if play.result == worst.result)
    assert (searched.chances == worst.chances) == (depth is Depth.QUICK)


def test_gammons_count_with_no_cube_and_not_at_double_match_point(evaluator):
    cubeless = evaluator.assess(GAMMON_COMING, Stakes(top_cube=1), Depth.QUICK)
    last_game = Stakes(away=(1, 1), cube_use=CubeUse.NO_CRAWFORD)
    for_the_match = evaluator.assess(GAMMON_COMING, last_game, Depth.QUICK)
    assert cubeless.equity > 1.5
    assert for_the_match.equity == pytest.approx(2 * for_the_match.chances.win - 1, abs=1e-4)


def test_the_top_cube_leaves_the_taker_no_redouble(evaluator):
    owned = Stakes(cube=2, owner=Owner.ME)
    live = evaluator.judge_cube(START, owned, Depth.QUICK)
    capped = evaluator.judge_cube(START, replace(owned, cube=32), Depth.QUICK)
    assert live.take < 0 < capped.take
