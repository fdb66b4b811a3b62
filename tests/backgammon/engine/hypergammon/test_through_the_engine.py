from dataclasses import replace

import pytest

from bot.backgammon.engine import Level
from bot.backgammon.rules import (
    HYPERGAMMON,
    Accept,
    Beaver,
    Double,
    Drop,
    Format,
    Position,
    Refuse,
    Resign,
    Take,
    Terms,
    Win,
    apply,
    replay,
)
from tests.backgammon.engine.situations import play_through, situation

SINGLE = Terms(HYPERGAMMON, Format.SINGLE, length=0, jacoby=True)
START = HYPERGAMMON.start
LAST_ROLL = Position.of({5: 1, 2: 1}, {1: 1}, 3)
NEARLY_HOME = Position.of({1: 3}, {9: 1, 8: 1, 7: 1}, 3)
GAMMON_CERTAIN = Position.of({1: 2}, {13: 3}, 3)
# 14 of the 36 rolls win.
UNDERDOG = Position.of({6: 1, 2: 1}, {1: 1}, 3)


async def decision(engine, position, terms=SINGLE, **details):
    return await engine.decide(situation(position, terms, **details), Level.MASTER)


async def test_a_last_roll_favourite_doubles_and_is_taken(engine, color):
    assert await decision(engine, LAST_ROLL, turn=color) == Double()
    assert await decision(engine, LAST_ROLL, turn=color, doubled=True) == Take()


async def test_a_hopeless_double_is_dropped(engine, color):
    assert await decision(engine, NEARLY_HOME, turn=color, doubled=True) == Drop()
    assert await decision(engine, NEARLY_HOME, turn=color, doubled=True, away=(5, 5)) == Drop()


async def test_an_underdog_does_not_double_and_is_beavered_where_allowed(engine, color):
    beavers = replace(SINGLE, beavers=True)
    assert await decision(engine, UNDERDOG, turn=color) is None
    assert await decision(engine, UNDERDOG, turn=color, doubled=True) == Take()
    assert await decision(engine, UNDERDOG, beavers, turn=color, doubled=True) == Beaver()


async def test_without_jacoby_it_plays_on_for_the_gammon(engine, color):
    assert await decision(engine, GAMMON_CERTAIN, replace(SINGLE, jacoby=False), turn=color) is None


@pytest.mark.parametrize("away", [(3, 1), (4, 1)])
async def test_the_trailer_doubles_at_once_after_the_crawford_game(engine, color, away):
    terms = replace(SINGLE, jacoby=False)
    assert await decision(engine, START, terms, turn=color, away=away) == Double()


async def test_the_leader_takes_that_double_at_an_odd_score(engine, color):
    terms = replace(SINGLE, jacoby=False)
    assert await decision(engine, START, terms, turn=color, away=(3, 1), doubled=True) == Take()


async def test_the_score_decides_a_close_double(engine, color):
    terms = replace(SINGLE, jacoby=False)
    assert await decision(engine, LAST_ROLL, terms, turn=color, away=(5, 2)) is None
    assert await decision(engine, LAST_ROLL, terms, turn=color, away=(2, 5)) == Double()


@pytest.mark.parametrize(("offer", "reply"), [(Win.SINGLE, Refuse()), (Win.GAMMON, Accept())])
async def test_a_resignation_must_cover_the_gammon(engine, color, offer, reply):
    match = situation(GAMMON_CERTAIN, replace(SINGLE, jacoby=False), turn=color)
    match = replace(match, game=replace(match.game, resignation=Resign(color.opponent, offer)))
    assert await engine.decide(match, Level.MASTER) == reply


async def test_a_hint_hits_the_last_checker_of_a_player_about_to_win(engine, color):
    position = Position.of({24: 1, 10: 1, 9: 1}, {4: 1}, 3)
    match = situation(position, SINGLE, turn=color, dice=(3, 1))
    hint = await engine.hint(match, user=1)
    assert any(step.hit for step in hint.plays[0].steps)
    assert hint.plays[0].chances.win > hint.plays[-1].chances.win
    assert apply(match, await engine.decide(match, Level.MASTER)).game.position.mine[25] == 1


@pytest.mark.parametrize("terms", [replace(SINGLE, cube=False), Terms(HYPERGAMMON, length=5)])
@pytest.mark.long
async def test_a_review_finds_nothing_wrong_with_the_top_level(engine, terms):
    games = await play_through(engine, terms, (Level.MASTER, Level.BEGINNER))
    assert replay(*games[-1]).over
    master, beginner = (await engine.review(games, user=1)).players
    assert master.checker_decisions > 0
    assert master.loss < 1e-3
    assert beginner.decisions > 0
