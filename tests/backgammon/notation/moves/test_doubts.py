import pytest

from bot.backgammon.notation import read_id
from bot.backgammon.notation.moves import (
    Doubt,
    opening_play,
    read_play,
    read_typed,
    read_unaddressed,
    suggest,
    write_unmistakable,
)
from bot.backgammon.rules import ROLLS, VARIANTS, Dice, Illegal, Play, Refusal, legal_plays
from tests.backgammon.notation.samples import PLAYS
from tests.backgammon.rules.situations import BLACK, START, WHITE, board

LAST_TWO = board({5: 1, 1: 1})


def outcome(read, text, dice, position=START, color=BLACK, **known):
    """The play that is made, or a list of those that are offered."""
    answer = read(text, position, Dice(*divmod(dice, 10)), color, **known)
    if isinstance(answer, Doubt):
        return [write_unmistakable(play.steps) for play in answer.plays]
    return answer and write_unmistakable(answer.steps)


def test_bearing_off_with_a_die_to_spare_is_asked_about():
    assert outcome(read_typed, "5/off", 61, LAST_TWO) == ["5/4/off", "5/off 1/off"]
    assert outcome(read_typed, "5/4/off", 61, LAST_TWO) == "5/4/off"
    assert outcome(read_play, "5/off", 61, LAST_TWO) == "5/4/off"


def test_bearing_off_is_not_asked_about_where_the_other_die_has_no_other_use():
    assert outcome(read_typed, "5/off", 61, board({5: 1})) == "5/4/off"
    assert outcome(read_typed, "5/off", 41, LAST_TWO) == "5/off"


def test_a_play_from_autocomplete_is_never_questioned():
    turns = [read_id(case["xgid"]).game for case in PLAYS[::3]]
    turns = [(game.position, game.dice, game.turn) for game in turns]
    turns += [(board({5: 1, 3: 1, 2: 2, 1: 1}), dice, WHITE) for dice in ROLLS]
    for turn in turns:
        for text in suggest("", *turn):
            assert isinstance(read_typed(text, *turn), Play), (text, turn)


def test_white_confirms_climbing_numbers_unless_they_are_plainly_meant():
    assert outcome(read_typed, "17/20 19/20", 31, color=WHITE) == ["8/5 6/5"]
    assert outcome(read_typed, "White 17/20 19/20", 31, color=WHITE) == "8/5 6/5"
    assert outcome(read_typed, "17/20 19/20", 31, color=WHITE, counts_up=True) == "8/5 6/5"
    assert outcome(read_typed, "8/5 6/5", 31, color=WHITE) == "8/5 6/5"


def test_a_dropped_digit_is_shown_in_both_numberings():
    question = read_typed("4/9", board({21: 1, 14: 1}), Dice(3, 2), WHITE)
    assert question.counting_up
    assert "`4/9`" in str(question.message)
    assert "`21/16`" in str(question.message)


def test_an_ambiguous_move_offers_each_play():
    position = board({24: 1}, blots=[18, 20])
    assert outcome(read_typed, "24/14", 64, position) == ["24/18*/14", "24/20*/14"]


@pytest.mark.parametrize("text", ["8/5 6/5", "move 8/5 6/5"])
def test_a_plain_move_in_chat_is_played(text):
    assert outcome(read_unaddressed, text, 31) == "8/5 6/5"


@pytest.mark.parametrize("text", ["8-5 6-5", "8 to 5, 6 to 5"])
def test_another_spelling_in_chat_is_confirmed_first(text):
    assert outcome(read_unaddressed, text, 31) == ["8/5 6/5"]
    assert outcome(read_typed, text, 31) == "8/5 6/5"


def test_a_saying_is_never_played_even_where_it_is_legal():
    assert outcome(read_unaddressed, "6-3", 21) == ["6/3"]
    assert outcome(read_unaddressed, "1/4", 21, color=WHITE, counts_up=True) == ["24/21"]


@pytest.mark.parametrize("text", ["12/16", "12/10", "8/5 6/55", "8/56/5", "8/5 6/", "8-5 6-5"])
def test_a_slip_in_chat_gets_the_reason(text):
    with pytest.raises(Refusal):
        outcome(read_unaddressed, text, 21)


@pytest.mark.parametrize("text", ["24/7", "9/10", "10/10", "12/10", "1/2", "6-3", "2", "nice"])
def test_chat_gets_no_answer(text):
    assert outcome(read_unaddressed, text, 31) is None


@pytest.mark.parametrize(
    ("text", "dice", "words"),
    [
        ("1/5 1/3", 42, "`1/5` is blocked.*point 5"),
        ("1/3", 42, "still have a 4 to play after `1/3`"),
        ("2/6 1/3", 42, "no checker on point 2,"),
        ("19/off", 65, "on points 19 to 24, and you have one on 1\\."),
    ],
)
def test_a_reason_is_in_the_numbers_typed(text, dice, words):
    with pytest.raises(Illegal, match=words):
        outcome(read_typed, text, dice, board({24: 2, 13: 1, 6: 1}, closed=[20]), WHITE)


def test_every_opening_roll_has_an_example_and_no_later_position_does():
    for variant in VARIANTS.values():
        for dice in (roll for roll in ROLLS if not roll.is_double):
            results = [play.result for play in legal_plays(variant.start, dice)]
            assert opening_play(variant.start, dice).result in results
    assert write_unmistakable(opening_play(START, Dice(1, 3)).steps) == "8/5 6/5"
    assert opening_play(LAST_TWO, Dice(3, 1)) is None
