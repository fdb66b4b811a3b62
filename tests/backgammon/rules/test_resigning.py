import pytest

from bot.backgammon.rules import (
    Accept,
    Dice,
    Double,
    Ending,
    Forfeit,
    Illegal,
    Position,
    Refuse,
    Resign,
    Roll,
    Win,
)
from tests.backgammon.rules.situations import BLACK, WHITE, after, money, take_turn, to_roll


def test_an_accepted_offer_scores_its_kind_times_the_cube():
    offered = after(to_roll(cube=(2, BLACK)), Resign(BLACK, Win.GAMMON))
    assert (offered.to_act, offered.score) == (WHITE, (0, 0))
    assert after(offered, Accept()).score == (0, 4)


def test_play_waits_for_the_answer_and_goes_on_after_a_refusal():
    offered = after(to_roll(), Resign(WHITE, Win.SINGLE))
    with pytest.raises(Illegal, match="to resign"):
        after(offered, Roll(Dice(3, 1)))
    assert take_turn(after(offered, Refuse())).to_act is WHITE


def test_a_refused_offer_can_be_raised_but_not_repeated_until_someone_moves():
    offer = Resign(BLACK, Win.SINGLE)
    refused = after(to_roll(), offer, Refuse())
    with pytest.raises(Illegal, match="just refused"):
        after(refused, offer)
    assert after(refused, Resign(BLACK, Win.GAMMON)).game.resignation
    assert after(take_turn(refused), offer).game.resignation == offer


@pytest.mark.parametrize(
    ("match", "most"),
    [
        (to_roll(), Win.BACKGAMMON),
        (to_roll(position=Position.of({24: 1}, {24: 1})), Win.SINGLE),
        (to_roll(position=Position.of({12: 15}, {1: 1})), Win.GAMMON),
        (to_roll(position=Position.of({20: 15}, {1: 1})), Win.BACKGAMMON),
        (to_roll(score=(0, 5)), Win.GAMMON),
        (to_roll(score=(0, 5), cube=(2, BLACK)), Win.SINGLE),
        (to_roll(money(jacoby=True)), Win.SINGLE),
    ],
)
def test_conceding_the_most_that_can_be_lost_needs_no_consent(match, most):
    assert after(match, Resign(BLACK, most)).game.result.winner is WHITE
    if most > Win.SINGLE:
        assert after(match, Resign(BLACK, Win(most - 1))).game.result is None


def test_a_double_is_answered_before_anyone_resigns_the_game():
    with pytest.raises(Illegal, match="taken or dropped"):
        after(to_roll(), Double(), Resign(WHITE, Win.SINGLE))


def test_only_an_offer_can_be_accepted():
    with pytest.raises(Illegal, match="no resignation"):
        after(to_roll(), Accept())


def test_resigning_the_match_needs_no_consent_even_when_ahead():
    match = after(to_roll(score=(6, 1)), Forfeit(BLACK))
    assert (match.over, match.winner, match.score) == (True, WHITE, (6, 7))


def test_losing_on_time_outside_a_match_costs_the_most_the_game_could():
    match = after(to_roll(money(), cube=(2, WHITE)), Forfeit(WHITE, on_time=True))
    assert (match.over, match.score, match.game.result.ending) == (True, (6, 0), Ending.TIMED_OUT)
