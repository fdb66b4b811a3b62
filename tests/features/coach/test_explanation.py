import pytest

from bot.backgammon.engine import Chances, CubeAdvice, Hint, RankedPlay
from bot.backgammon.rules import Double, Drop, Move, Position, Take, legal_plays
from bot.features.coach.narration.coaching import choice_text
from bot.features.coach.narration.explanation import explain
from tests.backgammon.engine.situations import START, situation

EVEN = Chances(0.5, 0.15, 0, 0.15, 0)


def told(position, dice, best, made, chances=EVEN, cost=0.1, **stakes):
    match = situation(position, dice=dice, **stakes)
    plays = {
        choice_text(match.game, Move(p.steps)): p for p in legal_plays(position, match.game.dice)
    }
    hint = Hint(EVEN, (RankedPlay(*plays[best], 0, EVEN), RankedPlay(*plays[made], -cost, chances)))
    return explain(match, hint, Move(plays[made].steps))


@pytest.mark.parametrize(
    ("mine", "theirs", "dice", "best", "made", "fact"),
    [
        ({13: 2}, {18: 1}, (6, 1), "13/7*/6", "13/6", "13/7*/6 hits, and 13/6 does not."),
        ({13: 2}, {18: 1, 13: 1}, (6, 1), "13/12* 13/7*", "13/7*/6", "hits more checkers than"),
        ({8: 3, 6: 3, 13: 1}, {24: 2}, (3, 1), "8/5 6/5", "13/9", "8/5 6/5 makes the 5 point, and"),
        ({20: 2, 13: 3}, {6: 2, 24: 2}, (3, 1), "13/9", "20/16", "keeps the 20 point, which"),
        ({7: 1, 4: 3}, {24: 1}, (2, 1), "7/4", "4/3 4/2", "in 36 hit, against 0 after 7/4."),
        ({13: 1, 6: 3}, {14: 3}, (2, 1), "13/10", "6/3", "into a race, 14 pips ahead."),
        ({20: 2, 13: 2}, {6: 2}, (2, 2), "13/9(2)", "20/16(2)", "20/16(2) leaves a race."),
        ({6: 2, 2: 1, 1: 1}, {6: 2}, (2, 1), "2/off 1/off", "6/3", "bears off more checkers than"),
        ({8: 1, 7: 1, 5: 2}, {6: 2}, (2, 1), "8/6 7/6", "5/2", "brings more checkers home than"),
    ],
)
def test_the_difference_named_is_one_that_the_plays_have(mine, theirs, dice, best, made, fact):
    cost, difference = told(Position.of(mine, theirs), dice, best, made)
    assert cost == "It costs 0.100."
    assert f"`{best}`" in difference and fact in difference.replace("`", "")


def reason_among(position, dice, costs, made):
    match = situation(position, dice=dice)
    plays = {
        choice_text(match.game, Move(p.steps)): p for p in legal_plays(position, match.game.dice)
    }
    hint = Hint(EVEN, tuple(RankedPlay(*plays[play], -cost, EVEN) for play, cost in costs.items()))
    return " ".join(explain(match, hint, Move(plays[made].steps))[1:]).replace("`", "")


def test_a_point_is_the_reason_when_only_the_good_plays_make_it():
    costs = {"8/5 6/5": 0, "24/20": 0.2, "13/9": 0.21}
    said = reason_among(START, (3, 1), costs, "13/9")
    assert said == "8/5 6/5 makes the 5 point, and 13/9 does not."


def test_a_point_is_no_reason_when_a_near_best_play_lacks_it():
    costs = {"8/5 6/5": 0, "24/20": 0.003, "13/9": 0.2}
    assert "5 point" not in reason_among(START, (3, 1), costs, "13/9")


def test_a_hit_is_not_the_reason_when_an_equally_bad_play_hits():
    position = Position.of({13: 4, 8: 3, 6: 5}, {20: 1, 24: 2})
    costs = {"8/5* 6/5": 0, "13/9": 0.2, "13/10 6/5*": 0.2}
    assert reason_among(position, (3, 1), costs, "13/9").startswith("13/9 leaves a blot")
    del costs["13/10 6/5*"]
    assert reason_among(position, (3, 1), costs, "13/9") == "8/5* 6/5 hits, and 13/9 does not."


def test_the_blot_is_named():
    position = Position.of({7: 1, 4: 3}, {24: 1})
    said = reason_among(position, (2, 1), {"7/4": 0, "4/1*": 0.3, "7/5 4/3": 0.3}, "7/5 4/3")
    assert said.startswith("7/5 4/3 leaves blots to be hit on points 3, 5.")


def test_no_reason_is_given_for_a_play_that_is_near_the_best():
    costs = {"24/20": 0, "13/9": 0.01, "8/5 6/5": 0.01, "8/4": 0.02, "24/23 13/10": 0.03}
    assert reason_among(START, (3, 1), costs, "24/23 13/10") == ""


@pytest.mark.parametrize(
    ("chances", "words"),
    [
        (Chances(0.45, 0.14, 0, 0.16, 0), "wins fall from 50.0% to 45.0%"),
        (Chances(0.51, 0.15, 0, 0.25, 0), "losing a gammon rises from 15.0% to 25.0%"),
        (Chances(0.51, 0.05, 0, 0.15, 0), "gammon wins fall from 15.0% to 5.0%"),
    ],
)
def test_the_cost_names_the_chance_that_changes_most(chances, words):
    assert words in told(START, (3, 1), "8/5 6/5", "24/20", chances)[0]


@pytest.mark.parametrize(
    ("away", "words"),
    [((1, 1), "wins fall from 50.0%"), ((1, 2), "losing a gammon"), ((2, 1), "gammon wins fall")],
)
def test_the_cost_names_no_gammon_that_the_score_makes_worthless(away, words):
    chances = Chances(0.48, 0.05, 0, 0.25, 0)
    assert words in told(START, (3, 1), "8/5 6/5", "24/20", chances, away=away)[0]


def test_a_near_miss_is_not_lectured():
    assert told(START, (3, 1), "8/5 6/5", "24/20", cost=0.01) == [
        "That is close enough: it costs only 0.010."
    ]


@pytest.mark.parametrize(("win", "told_why"), [(0.7, True), (0.8, False)])
def test_the_take_point_is_given_only_where_it_bears_out_the_verdict(win, told_why):
    chances = Chances(win, 0, 0, 0, 0)
    hint = Hint(chances.flipped(), cube=CubeAdvice(Take(), Take(), 0.6, 0.7, 1, chances))
    said = " ".join(explain(situation(doubled=True), hint, Drop()))
    assert said.startswith("It costs 0.300.")
    assert ("White needs about 21% wins to take, and has" in said) == told_why


def test_too_good_to_double_counts_the_gammons():
    chances = Chances(0.95, 0.6, 0, 0, 0)
    hint = Hint(chances, cube=CubeAdvice(None, Drop(), 1.5, 3, 1, chances))
    assert explain(situation(), hint, Double()) == [
        "It costs 0.500.",
        "By playing on, Black wins a gammon 60% of the time.",
    ]
