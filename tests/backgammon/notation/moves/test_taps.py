import pytest

from bot.backgammon.notation import read_id
from bot.backgammon.notation.moves import decode_steps, encode_steps, plan_taps
from bot.backgammon.rules import BAR, Dice, Illegal, legal_plays, play_out
from tests.backgammon.notation.samples import PLAYS
from tests.backgammon.rules.situations import START, board

LOOSE = board(dict.fromkeys((24, 22, 20, 18, 16, 14, 13, 12, 10, 8, 7, 6), 1), closed=[1])


def labels(position, dice, code="", die=0):
    dice = Dice(*divmod(dice, 10))
    plan = plan_taps(position, dice, decode_steps(code, position, dice), die)
    return [[tap.label for tap in row] for row in plan.groups]


def results(position, dice, taken=()):
    """Where pressing every button leads, checking each set of buttons on the way."""
    plan = plan_taps(position, dice, taken)
    taps = plan.taps
    assert len(taps) <= 12 or len({tap.steps[0].die for tap in taps}) == 1
    assert len({tap.label for tap in taps}) == len(taps) > 0
    if plan.other_die:
        taps += plan_taps(position, dice, taken, plan.other_die).taps
    for tap in taps:
        steps = (*taken, *tap.steps)
        if tap.finishes:
            yield play_out(position, dice, steps)
        else:
            yield from results(position, dice, steps)


def test_the_buttons_reach_every_legal_play_and_no_other():
    games = [read_id(case["xgid"]).game for case in PLAYS]
    turns = [(game.position, game.dice) for game in games]
    for turn in [*turns, (START, Dice(3, 3)), (LOOSE, Dice(2, 1))]:
        if plays := legal_plays(*turn):
            assert set(results(*turn)) == {play.result for play in plays}


def test_a_few_plays_are_offered_whole_in_board_order():
    assert labels(START, 65) == [
        ["24/13", "24/18 13/8", "24/18 8/3", "13/8 13/7", "13/7 8/3", "13/2", "8/3 8/2"]
    ]


def test_many_plays_start_with_a_row_for_each_die_and_one_for_both():
    assert labels(START, 31) == [
        ["24/21", "13/10", "8/5", "6/3"],
        ["24/23", "8/7", "6/5"],
        ["24/20", "13/9", "8/4", "6/2"],
    ]
    assert labels(START, 31, "i3") == [["24/23", "8/7", "6/5", "5/4"]]
    assert labels(START, 31, "i3g1") == []


def test_a_double_moves_a_pair_in_one_tap():
    assert labels(START, 33)[1] == ["24/21(2)", "13/10(2)", "8/5(2)", "6/3(2)"]


def test_a_play_that_spends_both_dice_on_one_checker_off_says_so():
    assert labels(board({5: 1, 1: 1}), 61) == [["5/4/off", "5/off 1/off"]]


def test_dice_with_too_many_steps_between_them_are_shown_one_at_a_time():
    assert plan_taps(LOOSE, Dice(2, 1)).other_die == 1
    assert labels(LOOSE, 21)[0][0] == "24/22"
    assert labels(LOOSE, 21, die=1)[0][0] == "24/23"


def test_a_blocked_roll_has_no_buttons():
    assert labels(board({BAR: 1}, closed=[19, 20]), 65) == []


def test_steps_survive_their_code():
    for play in legal_plays(START, Dice(6, 6)):
        assert decode_steps(encode_steps(play.steps), START, Dice(6, 6)) == play.steps


@pytest.mark.parametrize("code", ["n1", "i3i3", "i", "??", "i3g1g1"])
def test_a_code_that_is_no_legal_play_is_refused(code):
    with pytest.raises(Illegal):
        labels(START, 31, code)
