import asyncio
from dataclasses import replace

import pytest

from bot.backgammon.engine import Engine, can_roll_out, find_play, grade, has_clear_answer
from bot.backgammon.notation import read_id
from bot.backgammon.rules import (
    HYPERGAMMON,
    Beaver,
    Dice,
    Double,
    Drop,
    GameLog,
    Illegal,
    Move,
    Position,
    Roll,
    Step,
    Take,
)
from tests.backgammon.engine.situations import FAR_AHEAD, LAST_ROLL, SINGLE, needs_bgsage, situation

pytestmark = needs_bgsage

OPENING = situation(dice=(3, 1))
BLUNDER = Move((Step(6, 3, 3), Step(3, 2, 1)))


@pytest.fixture(scope="module")
def deep():
    engine = Engine()
    yield engine
    asyncio.run(engine.close())


@pytest.mark.parametrize(
    "xgid",
    [
        "XGID=-Ag-BBC--aA-bEa----b-a-Aa-:0:0:1:52:0:0:0:7:0",
        "XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10",
    ],
)
@pytest.mark.long
async def test_a_review_gives_every_mistake_the_cost_that_the_hint_shows(deep, xgid):
    match = read_id(xgid)
    hint = await deep.hint(match, user=1)
    moves = [Move(play.steps) for play in hint.plays]
    review = await deep.review([GameLog(match, (move,)) for move in moves], user=1)
    assert len(review.mistakes) >= len(moves) - 5
    for mistake in review.mistakes:
        made, best, loss = grade(match, hint, moves[mistake.game])
        assert (mistake.made, mistake.best) == (made, best)
        assert mistake.loss == pytest.approx(loss, abs=2e-4)


async def test_a_missed_double_costs_the_same_in_the_review_and_the_hint(deep):
    match = situation(Position.of({6: 5, 5: 5, 4: 5}, {8: 2, 6: 5, 5: 4, 4: 4}))
    review = await deep.review([GameLog(match, (Roll(Dice(2, 1)),))], user=1)
    (mistake,) = review.mistakes
    assert mistake.loss == grade(match, await deep.hint(match, user=1), None).loss


async def test_a_play_is_graded_in_any_order_of_its_steps(engine):
    hint = await engine.hint(OPENING, user=None)
    assert grade(OPENING, hint, Move(hint.plays[0].steps[::-1])).loss == 0
    wrong = grade(OPENING, hint, BLUNDER)
    assert wrong.is_blunder and not wrong.is_right


@pytest.mark.parametrize(
    ("doubled", "made", "loss"),
    [
        (False, Double(), 0),
        (False, None, 1 / 18),
        (True, Take(), 0),
        (True, Drop(), 16 / 18),
        (True, Beaver(), 2 / 18),
    ],
)
async def test_each_cube_action_has_its_exact_cost_on_the_last_roll(engine, doubled, made, loss):
    match = situation(LAST_ROLL, replace(SINGLE, beavers=True), doubled=doubled)
    assert grade(match, await engine.hint(match, 1), made).loss == pytest.approx(loss, abs=1e-3)


@pytest.mark.parametrize(
    ("match", "made"),
    [
        (OPENING, Double()),
        (OPENING, Move(BLUNDER.steps[:1])),
        (situation(), Take()),
        (situation(), BLUNDER),
        (situation(doubled=True), Beaver()),
    ],
)
async def test_an_answer_that_the_rules_do_not_allow_is_refused(engine, match, made):
    hint = await engine.hint(match, user=1)
    with pytest.raises(Illegal):
        grade(match, hint, made)


@pytest.mark.parametrize(
    ("match", "clear"),
    [
        (OPENING, True),
        (situation(dice=(4, 3)), False),
        (situation(FAR_AHEAD, dice=(6, 5)), False),
        (situation(LAST_ROLL), False),
        (situation(LAST_ROLL, doubled=True), True),
        (situation(away=(3, 1), crawford=True), False),
    ],
)
async def test_a_puzzle_needs_a_choice_and_a_clear_lead(engine, match, clear):
    assert has_clear_answer(match, await engine.hint(match, user=1)) == clear


@pytest.mark.parametrize("terms", [SINGLE, replace(SINGLE, cube=False)])
@pytest.mark.long
async def test_a_rollout_covers_the_leaders_and_the_play_made(engine, terms):
    match, steps = situation(terms=terms, dice=(3, 1)), []
    hint = await engine.hint(match, user=1)
    rolled = await engine.roll_out(match, 1, BLUNDER, lambda *step: steps.append(step))
    assert steps == [(1, 4), (2, 4), (3, 4), (4, 4)]
    assert (rolled.trials, len(rolled.plays)) == (36, 4)
    assert rolled.plays[0].steps == hint.plays[0].steps
    for play in rolled.plays:
        before = find_play(match, hint, Move(play.steps))
        assert 0 < abs(play.equity - before.equity) < 0.08
        assert play.chances == pytest.approx(before.chances, abs=0.03)


@pytest.mark.parametrize("away", [None, (3, 5)])
async def test_a_rollout_of_the_last_roll_is_exact(engine, away):
    match = situation(LAST_ROLL, away=away, doubled=True)
    exact, rolled = await engine.hint(match, user=1), await engine.roll_out(match, user=1)
    assert rolled.cube.action == Take()
    assert rolled.cube[2:5] == pytest.approx(exact.cube[2:5], abs=1e-3)
    assert rolled.chances == pytest.approx(exact.chances, abs=1e-3)


@pytest.mark.parametrize(
    "match",
    [
        situation(HYPERGAMMON.start, replace(SINGLE, variant=HYPERGAMMON), dice=(4, 3)),
        situation(Position.of({6: 1, 1: 1}, {13: 15}), dice=(6, 1)),
        situation(FAR_AHEAD, dice=(6, 5)),
    ],
)
async def test_what_is_solved_or_forced_is_not_rolled_out(engine, match):
    assert not can_roll_out(match, await engine.hint(match, user=1))
    with pytest.raises(Illegal, match="deeper look"):
        await engine.roll_out(match, user=1)
