import pytest

from bot.backgammon.rules import (
    BAR,
    Accept,
    Beaver,
    Cube,
    Dice,
    Double,
    Drop,
    Illegal,
    Match,
    Phase,
    Resign,
    Roll,
    Take,
    Terms,
    Win,
)
from tests.backgammon.rules.situations import BLACK, WHITE, after, board, money, take_turn, to_roll


def refused(match, *actions):
    match = after(match, *actions[:-1])
    with pytest.raises(Illegal) as refusal:
        after(match, actions[-1])
    return str(refusal.value)


def win_a_point(match, winner):
    match = after(match, Resign(winner.opponent, Win.SINGLE), Accept())
    return take_turn(match)


@pytest.mark.parametrize("doubler", [BLACK, WHITE])
def test_either_player_doubles_a_centred_cube_and_the_taker_owns_it(doubler):
    doubled = after(to_roll(turn=doubler), Double())
    assert doubled.to_act is doubler.opponent
    taken = after(doubled, Take())
    assert taken.game.cube == Cube(2, doubler.opponent)
    assert (taken.to_act, taken.game.phase) == (doubler, Phase.TO_ROLL)


def test_only_the_owner_redoubles():
    assert to_roll(cube=(2, BLACK)).may_double
    assert "owns the cube" in refused(to_roll(cube=(2, WHITE)), Double())


def test_a_drop_loses_the_value_before_the_double():
    assert after(to_roll(cube=(2, BLACK)), Double(), Drop()).score == (2, 0)


def test_a_double_comes_before_the_roll_but_not_before_the_opening_roll():
    assert "only before you roll" in refused(to_roll(), Roll(Dice(3, 1)), Double())
    assert "opening roll" in refused(Match.start(Terms()), Double())


def test_a_double_must_be_answered_and_only_a_double_can_be():
    assert "Take or drop" in refused(to_roll(), Double(), Roll(Dice(3, 1)))
    assert "no double" in refused(to_roll(), Take())


def test_a_player_shut_out_on_the_bar_may_double():
    assert to_roll(position=board({BAR: 1}, closed=range(19, 25))).may_double


def test_the_top_value_is_64():
    assert after(to_roll(money(), cube=(32, BLACK)), Double(), Take()).game.cube.value == 64
    assert "64" in refused(to_roll(money(), cube=(64, BLACK)), Double())


def test_the_cube_can_be_switched_off():
    assert "without the cube" in refused(to_roll(Terms(cube=False)), Double())


def test_the_cube_is_dead_for_a_player_it_would_already_take_to_the_match():
    assert "already wins you" in refused(to_roll(score=(5, 0), cube=(2, BLACK)), Double())
    assert to_roll(score=(4, 5), cube=(2, BLACK)).may_double
    assert not to_roll(Terms(length=1)).may_double


def test_the_cube_returns_to_the_centre_for_each_game():
    assert take_turn(after(to_roll(cube=(2, BLACK)), Double(), Drop())).game.cube == Cube()


def test_the_game_after_reaching_match_point_has_no_cube_and_then_only_the_trailer_doubles():
    crawford = win_a_point(to_roll(Terms(length=9), score=(7, 6)), BLACK)
    assert (crawford.score, crawford.to_act) == ((8, 6), WHITE)
    assert "Crawford" in refused(crawford, Double())
    later = win_a_point(crawford, WHITE)
    assert (later.score, later.to_act, later.may_double) == ((8, 7), WHITE, True)
    assert "already wins you" in refused(take_turn(later), Double())


def test_crawford_happens_once_even_if_the_trailer_reaches_match_point():
    crawford = win_a_point(to_roll(Terms(length=9), score=(7, 7)), BLACK)
    assert crawford.game.crawford
    assert not win_a_point(crawford, WHITE).game.crawford


def test_crawford_can_be_switched_off():
    assert win_a_point(to_roll(Terms(length=9, crawford=False), score=(7, 6)), BLACK).may_double


def test_a_beaver_doubles_again_and_keeps_the_cube_and_the_doubler_plays_on():
    match = after(to_roll(money(beavers=True)), Double(), Beaver())
    assert (match.game.cube, match.to_act) == (Cube(4, WHITE), BLACK)
    assert "no double" in refused(match, Beaver())


def test_beavers_are_an_option():
    assert "not part" in refused(to_roll(money()), Double(), Beaver())


def test_a_beaver_stays_within_64():
    terms = money(beavers=True)
    assert after(to_roll(terms, cube=(16, BLACK)), Double(), Beaver()).game.cube.value == 64
    assert "64" in refused(to_roll(terms, cube=(32, BLACK)), Double(), Beaver())
