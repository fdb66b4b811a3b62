from dataclasses import replace

import pytest

from bot.backgammon.rules import (
    HYPERGAMMON,
    Double,
    Drop,
    Illegal,
    Match,
    Position,
    Resign,
    Take,
    Terms,
    Win,
    apply,
    legal_plays,
)
from bot.features.coach.narration.coaching import WIDTH, hint_lines
from tests.backgammon.engine.situations import (
    FAR_AHEAD,
    GAMMON_COMING,
    LAST_ROLL,
    SINGLE,
    START,
    needs_bgsage,
    situation,
)

pytestmark = needs_bgsage


async def test_plays_come_best_first_with_their_chances(engine, color):
    match = situation(turn=color, dice=(3, 1))
    hint = await engine.hint(match, user=1)
    assert hint.cube is None
    assert len(hint.plays) == len(legal_plays(START, match.game.dice))
    assert {step[:2] for step in hint.plays[0].steps} == {(8, 5), (6, 5)}
    assert hint.plays[0].equity > hint.plays[1].equity + 0.1
    assert 0.53 < hint.plays[0].chances.win < 0.58


async def test_cube_advice_is_for_whoever_is_to_act(engine, color):
    match = situation(LAST_ROLL, turn=color)
    doubler = await engine.hint(match, user=1)
    taker = await engine.hint(apply(match, Double()), user=1)
    assert (doubler.cube.action, taker.cube.action) == (Double(), Take())
    assert doubler.cube[1:] == taker.cube[1:]
    assert taker.cube[2:5] == pytest.approx((1 / 18, 2 / 18, 1), abs=1e-3)
    assert taker.chances.win == pytest.approx(17 / 36, abs=1e-3)


async def test_a_certain_win_is_cashed(engine):
    hint = await engine.hint(situation(FAR_AHEAD), user=1)
    assert (hint.cube.action, hint.cube.answer) == (Double(), Drop())


@pytest.mark.parametrize(
    ("match", "words"),
    [
        (situation(dice=(1, 1)), "Black to play 1-1"),
        (situation(), "Black should not double."),
        (situation(FAR_AHEAD), "Black should double. White should drop."),
        (situation(FAR_AHEAD, doubled=True), "White should drop."),
        (situation(GAMMON_COMING), "Black is too good to double"),
        (situation(GAMMON_COMING.flipped(), dice=(6, 5)), "Black cannot play 6-5."),
        (situation(away=(3, 1), crawford=True), "Black must roll. This is the Crawford game"),
        (
            apply(situation(GAMMON_COMING), Resign(situation().game.turn.opponent, Win.SINGLE)),
            "Black should refuse the resignation.",
        ),
    ],
)
async def test_every_kind_of_hint_is_put_in_short_lines(engine, match, words):
    lines = hint_lines(match, await engine.hint(match, user=1))
    assert " ".join(lines).startswith(words)
    assert max(map(len, lines)) <= WIDTH


@pytest.mark.parametrize(
    ("match", "words"),
    [
        (situation(Position.of({6: 40}, {6: 15})), "15 checkers"),
        (situation(Position.of({6: 15}, {19: 15})), "same point"),
        (situation(Position.of({6: 15}, {})), "is over"),
        (situation(START, replace(SINGLE, variant=HYPERGAMMON)), "3 checkers"),
        (situation(dice=(9, 1)), "1 to 6"),
        (situation(cube=3), "cube cannot be 3"),
        (situation(away=(26, 3)), "up to 25 points"),
        (situation(away=(0, 3)), "score is not possible"),
        (situation(away=(3, 3), crawford=True), "Crawford"),
        (situation(away=(1, 3), doubled=True), "already wins you the match"),
        (Match.start(Terms()), "opening roll"),
    ],
)
async def test_nonsense_never_reaches_the_worker(own_engine, match, words):
    with pytest.raises(Illegal, match=words):
        await own_engine.hint(match, user=1)
    assert own_engine.worker_pid is None
