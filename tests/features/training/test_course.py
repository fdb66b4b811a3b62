import pytest

from bot.backgammon.notation import read_id, write_xgid
from bot.backgammon.rules import (
    BAR,
    HOME,
    OFF,
    ROLLS,
    Dice,
    Double,
    Drop,
    Illegal,
    Move,
    Roll,
    Step,
    Take,
    legal_plays,
    pip_count,
    rearmost,
)
from bot.features.training.model.course import COURSE, LEARNER

GOALS = {
    "run": lambda mine, theirs: (mine[24], mine[13]) == (1, 6),
    "blocked": lambda mine, theirs: rearmost(mine) < 17,
    "doubles": lambda mine, theirs: rearmost(mine) <= HOME,
    "hit": lambda mine, theirs: theirs[BAR] > 0,
    "enter": lambda mine, theirs: theirs[BAR] > 0,
    "home": lambda mine, theirs: mine[OFF] > 0,
    "finish": lambda mine, theirs: mine[OFF] == 15,
    "point": lambda mine, theirs: any(mine[p] > 1 for p in set(range(1, BAR)) - {24, 13, 8, 6}),
    "prime": lambda mine, theirs: min(mine[4:9]) > 1,
}


@pytest.mark.parametrize("key", [key for key in COURSE if COURSE[key].match.game.dice])
def test_exactly_the_plays_that_do_the_task_are_right(key):
    exercise = COURSE[key]
    game = exercise.match.game
    plays = legal_plays(game.position, game.dice)
    verdicts = [exercise.is_right(Move(play.steps)) for play in plays]
    assert verdicts == [GOALS[key](*play.result) for play in plays]
    assert set(verdicts) == {True, False}
    assert f"You rolled {game.dice.spoken}." in str(exercise.task)


@pytest.mark.parametrize("exercise", COURSE.values(), ids=COURSE)
def test_the_learner_acts_in_a_possible_position(exercise):
    assert exercise.match.to_act is LEARNER
    assert read_id(write_xgid(exercise.match)).game.position == exercise.match.game.position


def test_the_order_of_steps_is_free_and_an_illegal_answer_is_refused():
    assert COURSE["point"].is_right(Move((Step(6, 5, 1), Step(8, 5, 3))))
    with pytest.raises(Illegal):
        COURSE["point"].is_right(Take())


@pytest.mark.parametrize("key", ["take", "drop"])
def test_the_odds_that_decide_a_take_are_true(key):
    exercise = COURSE[key]
    position = exercise.match.game.position
    wins = sum(
        1 if dice.is_double else 2
        for dice in ROLLS
        if any(play.result.mine[OFF] == 15 for play in legal_plays(position, dice))
    )
    assert f"{wins} rolls in 36" in str(exercise.task)
    assert [exercise.is_right(Take()), exercise.is_right(Drop())] == [wins <= 27, wins > 27]


def test_the_race_is_a_double():
    exercise = COURSE["double"]
    assert "{}, and White {}".format(*map(pip_count, exercise.match.game.position)) in str(
        exercise.task
    )
    assert exercise.is_right(Double())
    assert not exercise.is_right(Roll(Dice(2, 1)))
