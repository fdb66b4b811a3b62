import pytest

from bot.backgammon.rules import BAR, HYPERGAMMON, Double, Drop, Position, Take, Terms, Win
from tests.backgammon.rules.situations import BLACK, WHITE, after, money, take_turn, to_roll


def finish(loser, terms=None, checkers=15, **setting):
    """Black bears off the last checker against `loser`."""
    return take_turn(to_roll(terms, Position.of({1: 1}, loser, checkers), **setting))


@pytest.mark.parametrize(
    ("loser", "win"),
    [
        ({6: 14}, Win.SINGLE),
        ({6: 13, BAR: 1}, Win.SINGLE),
        ({6: 15}, Win.GAMMON),
        ({6: 14, 18: 1}, Win.GAMMON),
        ({6: 14, 19: 1}, Win.BACKGAMMON),
        ({6: 14, BAR: 1}, Win.BACKGAMMON),
    ],
)
def test_the_losers_checkers_decide_the_kind_of_win(loser, win):
    match = finish(loser)
    assert (match.game.result.win, match.score) == (win, (win.value, 0))


def test_the_cube_multiplies_the_win():
    assert finish({6: 14, BAR: 1}, cube=(4, WHITE)).score == (12, 0)


@pytest.mark.parametrize(("loser", "points"), [({6: 2}, 1), ({6: 3}, 2), ({6: 2, 20: 1}, 3)])
def test_hypergammon_counts_borne_off_against_three(loser, points):
    assert finish(loser, Terms(HYPERGAMMON, length=7), checkers=3).score == (points, 0)


def test_white_scores_too():
    assert finish({6: 15}, turn=WHITE).score == (0, 2)


def test_jacoby_makes_a_gammon_single_until_a_double_is_taken():
    terms = money(jacoby=True)
    assert finish({6: 14, BAR: 1}, terms).score == (1, 0)
    doubled = after(to_roll(terms, Position.of({1: 1}, {6: 15})), Double(), Take())
    assert take_turn(doubled).score == (4, 0)


def test_jacoby_is_off_with_the_cube_off():
    assert finish({6: 15}, money(jacoby=True, cube=False)).score == (2, 0)


def test_a_drop_is_never_a_gammon():
    match = after(to_roll(position=Position.of({1: 1}, {6: 15})), Double(), Drop())
    assert (match.game.result.winner, match.score) == (BLACK, (1, 0))
