import pytest

from bot.backgammon.rules import (
    Dice,
    Double,
    Drop,
    Format,
    Illegal,
    Match,
    Phase,
    Resign,
    Roll,
    Stop,
    Terms,
    Win,
)
from tests.backgammon.rules.situations import BLACK, WHITE, after, money, to_roll

BLACK_WINS = (Double(), Drop())


@pytest.mark.parametrize(("dice", "starter"), [(Dice(5, 2), BLACK), (Dice(2, 5), WHITE)])
def test_the_higher_opening_die_starts_and_plays_both(dice, starter):
    match = after(Match.start(Terms()), Roll(dice))
    assert (match.to_act, match.game.phase, match.game.dice) == (starter, Phase.TO_MOVE, dice)


def test_an_opening_tie_is_thrown_again():
    start = Match.start(Terms())
    assert after(start, Roll(Dice(4, 4))) == start


def test_every_game_opens_that_way_whoever_won_the_last():
    between = after(to_roll(), *BLACK_WINS, Roll(Dice(3, 3)))
    assert between.game.phase is Phase.OPENING
    assert after(between, Roll(Dice(1, 3))).to_act is WHITE


def test_a_match_ends_when_a_player_reaches_its_length():
    assert not after(to_roll(score=(5, 0)), *BLACK_WINS).over
    match = after(to_roll(score=(2, 6), cube=(4, BLACK)), Double(), Drop())
    assert (match.over, match.score) == (False, (6, 6))
    won = after(match, Roll(Dice(2, 1)), Resign(BLACK, Win.SINGLE))
    assert (won.over, won.winner) == (True, WHITE)
    with pytest.raises(Illegal, match="over"):
        after(won, Roll(Dice(2, 1)))


def test_a_single_game_ends_after_one_game():
    match = after(to_roll(money(Format.SINGLE)), *BLACK_WINS)
    assert (match.over, match.winner) == (True, BLACK)


def test_a_session_runs_on_at_any_score():
    assert not after(to_roll(money(), score=(100, 0)), *BLACK_WINS).over


def test_a_session_ends_with_the_game_in_which_someone_stops_it():
    stopping = after(to_roll(money(), score=(0, 3)), Stop(WHITE))
    assert not stopping.over
    ended = after(stopping, *BLACK_WINS)
    assert (ended.over, ended.winner, ended.score) == (True, WHITE, (1, 3))


def test_a_stop_at_once_drops_the_game_in_hand():
    between = after(to_roll(money(), score=(0, 1)), *BLACK_WINS)
    ended = after(between, Roll(Dice(2, 1)), Stop(WHITE, at_once=True))
    assert (ended.over, ended.winner, ended.score) == (True, None, (1, 1))
    assert not after(between, Roll(Dice(2, 1)), Stop(WHITE)).over


@pytest.mark.parametrize("terms", [Terms(), money(Format.SINGLE)])
def test_only_a_session_can_be_stopped(terms):
    with pytest.raises(Illegal, match="open session"):
        after(to_roll(terms), Stop(WHITE))
