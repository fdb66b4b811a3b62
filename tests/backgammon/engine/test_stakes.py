from dataclasses import replace
from itertools import product

import pytest

from bot.backgammon.engine import Chances, Level
from bot.backgammon.engine.equity.match_equity import CubeUse, match_equity
from bot.backgammon.engine.equity.stakes import HYPERGAMMON_OPENING, Owner, Stakes
from bot.backgammon.rules import HYPERGAMMON, Color, Double, Take, apply
from tests.backgammon.engine.situations import SINGLE, needs_bgsage, situation

SCORES = list(product(range(1, 26), repeat=2))


@pytest.mark.parametrize("opening", [None, HYPERGAMMON_OPENING], ids=["published", "modelled"])
@pytest.mark.parametrize("cube_use", CubeUse)
def test_the_two_sides_chances_add_up_and_a_point_always_helps(cube_use, opening):
    match_equity = Stakes(opening=opening).match_equity
    for mine, theirs in SCORES:
        chance = match_equity(mine, theirs, cube_use)
        assert chance + match_equity(theirs, mine, cube_use) == pytest.approx(1)
        assert 0 < chance < match_equity(mine - 1, theirs, cube_use)


def test_the_crawford_game_protects_the_leader():
    assert match_equity(1, 2) == pytest.approx(0.677, abs=0.001)
    assert match_equity(1, 2, CubeUse.NO_CRAWFORD) == pytest.approx(0.512, abs=0.001)
    assert match_equity(2, 7) > match_equity(2, 7, CubeUse.NO_CRAWFORD)


def test_the_model_nearly_reproduces_the_published_table_from_backgammons_chances():
    modelled = Stakes(opening=Chances(0.506, 0.14, 0.007, 0.134, 0.006)).match_equity
    for score in SCORES:
        assert modelled(*score, CubeUse.CRAWFORD) == pytest.approx(match_equity(*score), abs=0.015)


@pytest.mark.parametrize("needs", [2, 3, 4, 6])
async def test_after_crawford_in_hypergammon_the_trailer_doubles_and_the_favourite_takes(
    engine, needs
):
    terms = replace(SINGLE, variant=HYPERGAMMON)
    match = situation(HYPERGAMMON.start, terms, away=(1, needs), dice=(6, 5))
    match = apply(match, await engine.decide(match, Level.MASTER))
    assert await engine.decide(match, Level.MASTER) == Double()
    assert await engine.decide(apply(match, Double()), Level.MASTER) == Take()


@needs_bgsage
def test_the_table_is_the_one_inside_bgsage():
    from bgbot_cpp import get_met

    for mine, theirs in SCORES:
        assert match_equity(mine, theirs) == pytest.approx(get_met(mine, theirs), abs=1e-5)
        after_crawford = match_equity(mine, 1, CubeUse.NO_CRAWFORD)
        assert after_crawford == pytest.approx(get_met(mine, 1, True), abs=1e-5)


def test_stakes_agree_with_the_rules_on_who_may_double():
    for away, cube, owner in product([None, (1, 4), (2, 5), (9, 9)], [1, 2, 64], [None, *Color]):
        match = situation(away=away, cube=cube, owner=owner)
        for color in Color:
            stakes = Stakes.of(match, color)
            assert stakes.may_double == (match.why_no_double(color) is None)
            assert stakes.flipped() == Stakes.of(match, color.opponent)


def test_equity_is_plus_or_minus_one_for_the_cubes_value():
    stakes = Stakes(cube=2, owner=Owner.ME, away=(5, 3))
    assert stakes.worth(1) == match_equity(3, 3)
    assert stakes.worth(-2) == 0
    assert stakes.to_equity(stakes.worth(-1)) == pytest.approx(-1)
    assert stakes.to_worth(1) == pytest.approx(stakes.worth(1))


def test_owning_the_cube_is_worth_something_until_it_is_dead():
    even = Chances(0.5, 0.14, 0.01, 0.14, 0.01)
    assert Stakes().cubeful_equity(even) == pytest.approx(0)
    assert 0.1 < Stakes(cube=2, owner=Owner.ME).cubeful_equity(even) < 0.25
    assert Stakes(cube=64, owner=Owner.ME).cubeful_equity(even) == pytest.approx(0)


@needs_bgsage
@pytest.mark.parametrize("away", [(5, 5), (3, 7), (9, 4)])
@pytest.mark.parametrize("win", [0.1, 0.35, 0.6, 0.9])
def test_the_cube_model_agrees_with_bgsages_where_both_apply(away, win):
    from bgbot_cpp import CubeOwner, cl2cf

    chances = Chances(win, win / 4, win / 100, (1 - win) / 5, 0)
    theirs = cl2cf(chances, 1, CubeOwner.CENTERED, 0.68, *away)
    assert Stakes(away=away).cubeful_equity(chances) == pytest.approx(theirs, abs=0.01)
