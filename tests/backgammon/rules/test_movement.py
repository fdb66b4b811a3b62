import pytest

from bot.backgammon.rules import (
    BACKGAMMON,
    BAR,
    HYPERGAMMON,
    NACKGAMMON,
    OFF,
    Dice,
    Illegal,
    Step,
    legal_plays,
    legal_steps,
    next_steps,
    only_play,
    pip_count,
    play_out,
)
from tests.backgammon.rules.situations import START, board


def hops(position, *dice):
    return {tuple(s[:2] for s in play.steps) for play in legal_plays(position, Dice(*dice))}


@pytest.mark.parametrize(
    ("variant", "checkers", "pips"),
    [(BACKGAMMON, 15, 167), (NACKGAMMON, 15, 194), (HYPERGAMMON, 3, 69)],
)
def test_both_sides_start_alike(variant, checkers, pips):
    assert variant.start.mine == variant.start.theirs
    assert (variant.checkers, pip_count(variant.start.mine)) == (checkers, pips)


def test_each_die_is_one_step_of_its_length():
    assert hops(board({20: 1}), 4, 3) == {((20, 16), (16, 13))}


def test_a_double_is_four_steps():
    assert hops(board({20: 1}), 3, 3) == {((20, 17), (17, 14), (14, 11), (11, 8))}


def test_two_opposing_checkers_close_a_point():
    assert legal_steps(board({20: 1}, closed=[16]), 4) == []


def test_a_checker_must_land_between_its_steps():
    assert hops(board({20: 1}, closed=[16, 17]), 4, 3) == set()


def test_landing_on_a_blot_sends_it_to_the_bar():
    position = board({20: 1}, blots=[16])
    (step,) = legal_steps(position, 4)
    assert step.hit
    assert position.after(step).theirs[BAR] == 1
    assert position.after(step).opposing(16) == 0


def test_a_point_holds_any_number_of_ones_own():
    assert Step(9, 8, 1) in legal_steps(board({9: 1, 8: 14}), 1)


@pytest.mark.parametrize("die", range(1, 7))
def test_a_die_enters_on_25_less_its_number_and_nothing_else_moves(die):
    assert legal_steps(board({BAR: 1, 13: 5}, closed=[2]), die) == [Step(BAR, 25 - die, die)]


def test_nothing_moves_while_a_second_checker_cannot_enter():
    assert hops(board({BAR: 2, 13: 5}, closed=[19]), 6, 2) == {((BAR, 23),)}


def test_a_closed_board_allows_no_play():
    position = board({BAR: 1, 13: 5}, closed=range(19, 25))
    assert position.is_shut_out
    assert only_play(position, Dice(6, 5)) == ()
    assert play_out(position, Dice(6, 5), ()) == position


def test_nobody_passes_by_choice():
    with pytest.raises(Illegal):
        play_out(START, Dice(3, 1), ())


def test_both_dice_are_played_if_any_order_allows():
    position = board({24: 1, 8: 1}, closed=[18, 16])
    with pytest.raises(Illegal):
        play_out(position, Dice(6, 2), [Step(8, 6, 2)])
    assert Step(8, 6, 2) not in next_steps(position, Dice(6, 2), ())
    assert Step(24, 22, 2) in next_steps(position, Dice(6, 2), ())


def test_if_either_die_fits_but_not_both_it_is_the_larger():
    position = board({24: 1}, closed=[13])
    assert hops(position, 5, 6) == {((24, 18),)}
    with pytest.raises(Illegal):
        play_out(position, Dice(5, 6), [Step(24, 19, 5)])


def test_the_smaller_die_is_played_if_it_alone_fits():
    assert hops(board({24: 1}, closed=[18, 13]), 6, 5) == {((24, 19),)}


def test_a_double_is_played_as_far_as_it_goes():
    assert hops(board({24: 1}, closed=[12]), 4, 4) == {((24, 20), (20, 16))}


def test_a_die_is_used_once():
    with pytest.raises(Illegal):
        play_out(START, Dice(3, 1), [Step(8, 5, 3), Step(8, 5, 3)])


@pytest.mark.parametrize("straggler", [7, 24, BAR])
def test_bearing_off_waits_for_every_checker_to_be_home(straggler):
    assert all(step.target != OFF for step in legal_steps(board({straggler: 1, 3: 2}), 3))


def test_the_last_checker_home_lets_the_other_die_bear_off():
    assert ((7, 6), (3, OFF)) in hops(board({7: 1, 3: 2}), 3, 1)


def test_a_die_bears_off_from_its_own_point_or_moves_inside():
    assert legal_steps(board({6: 1, 4: 1}), 4) == [Step(6, 2, 4), Step(4, OFF, 4)]


def test_a_die_above_the_highest_point_bears_off_from_that_point_only():
    assert legal_steps(board({4: 1, 2: 1}), 6) == [Step(4, OFF, 6)]


def test_a_blocked_higher_checker_still_stops_a_lower_one_bearing_off():
    assert legal_steps(board({6: 1, 2: 1}, closed=[1]), 5) == []


def test_the_last_checker_must_use_both_dice_where_it_can():
    assert hops(board({4: 1}, blots=[2]), 6, 2) == {((4, 2), (2, OFF))}


def test_routes_to_the_same_position_are_one_play():
    assert len(legal_plays(board({24: 1}, closed=[2]), Dice(6, 4))) == 1
    assert len(legal_plays(board({24: 1}, blots=[18]), Dice(6, 4))) == 2


def test_a_turn_with_a_choice_is_not_forced():
    assert only_play(START, Dice(6, 5)) is None
