import pytest

from bot.backgammon.notation import read_id, read_play, suggest, write_play, write_steps
from bot.backgammon.notation.moves import write_unmistakable
from bot.backgammon.rules import BAR, Dice, legal_plays
from tests.backgammon.notation.samples import PLAYS
from tests.backgammon.rules.situations import BLACK, START, WHITE, board

LOOSE = board(dict.fromkeys((24, 22, 20, 18, 16, 14, 12, 10, 8, 6), 1), closed=[1])


def offered(text, dice=(3, 1), position=START, color=BLACK):
    return set(suggest(text, position, Dice(*dice), color))


@pytest.mark.parametrize("text", ["", " ", "bl", "Black ", "Black 3", "31", "31: ", "`"])
def test_before_any_step_every_play_is_offered(text):
    assert len(offered(text)) == len(legal_plays(START, Dice(3, 1)))


@pytest.mark.parametrize("text", ["8/5", "8/5 ", "8-5,", "8 5", "８→５", "31: 8 to 5", "8/5 a"])
def test_a_step_in_any_spelling_narrows_to_the_plays_that_include_it(text):
    assert offered(text) == {"24/23 8/5", "8/7 8/5", "8/5 6/5", "8/4"}


@pytest.mark.parametrize("text", ["6/5 8", "6/5 8/", "6/5 8-", "6 5 8", "6/5 8 t", "6/5 8/5"])
def test_a_half_typed_step_narrows_too_in_any_order(text):
    assert offered(text) == {"8/5 6/5"}


def test_a_last_digit_may_be_the_start_of_a_longer_number():
    assert offered("6/5 2") == {"24/21 6/5"}
    assert offered("6/5 13/1") == {"13/10 6/5"}


def test_half_typed_words_and_counts_are_finished():
    assert offered("13/9 ba", (4, 2), board({BAR: 1, 13: 1})) == {"bar/23 13/9"}
    assert offered("4/of", (4, 2), board({5: 1, 4: 1})) == {"5/3 4/off"}
    assert offered("8/7(2) 6/5(2", (1, 1)) == {"8/7(2) 6/5(2)"}


def test_a_step_that_needs_another_first_still_narrows():
    assert offered("3/off", position=board({7: 1, 3: 2})) == {"7/6 3/off"}


def test_white_may_climb():
    assert offered("19/20 17/", color=WHITE) == {"8/5 6/5"}


def test_the_play_that_the_text_means_comes_before_the_others_it_fits():
    position = board({24: 1}, blots=[18])
    assert suggest("24/14", position, Dice(6, 4), BLACK) == ["24/14", "24/18*/14"]
    assert suggest("24/14*", position, Dice(6, 4), BLACK) == ["24/18*/14"]


@pytest.mark.parametrize("text", ["hello", "13/12", "11/", "42: 8/5", "8/5 " * 60])
def test_text_that_can_become_no_play_gets_nothing(text):
    assert offered(text) == set()


def test_a_blocked_roll_gets_nothing():
    assert offered("", (6, 5), board({BAR: 1}, closed=[19, 20])) == set()


def test_hundreds_of_plays_are_cut_to_the_limit_and_typing_reaches_the_rest():
    dice = Dice(1, 1)
    assert len(legal_plays(LOOSE, dice)) > 500
    assert len(offered("", dice, LOOSE)) == 25
    assert len(suggest("", LOOSE, dice, BLACK, limit=3)) == 3
    assert "8/7 6/3" in offered("6/3", dice, LOOSE) - offered("", dice, LOOSE)


def test_no_keystroke_on_the_way_to_a_play_loses_it():
    for case in PLAYS[::2]:
        game = read_id(case["xgid"]).game
        turn = (game.position, game.dice)
        for play in legal_plays(*turn)[-1:]:
            for text in (write_play(*turn, play.steps), write_steps(play.steps[::-1])):
                for end in range(len(text) + 1):
                    choices = suggest(text[:end], *turn, game.turn, limit=1000)
                    assert write_unmistakable(play.steps) in choices, (case["xgid"], text[:end])
                assert read_play(choices[0], *turn, game.turn).result == play.result
