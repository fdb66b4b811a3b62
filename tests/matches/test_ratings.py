import pytest

from bot.matches.model.ratings import Rating, after_match, chance_to_win


@pytest.mark.parametrize(
    ("lead", "length", "chance"),
    [(100, 1, 0.529), (100, 3, 0.550), (100, 5, 0.564), (100, 7, 0.576), (400, 7, 0.772)],
)
def test_the_favourites_chance(lead, length, chance):
    assert chance_to_win(lead, length) == pytest.approx(chance, abs=0.0005)


def test_two_newcomers_playing_to_five():
    winner, loser = after_match(Rating(), Rating(), 5)
    assert winner == (pytest.approx(1522.361, abs=0.001), 5)
    assert loser == (pytest.approx(1477.639, abs=0.001), 5)


def test_an_upset_moves_more_and_experience_steadies_a_rating():
    underdog, favourite = after_match(Rating(1400, 250), Rating(1800, 900), 7)
    stake = 4 * 7**0.5 * 0.772
    assert underdog.value - 1400 == pytest.approx(2.5 * stake, abs=0.02)
    assert 1800 - favourite.value == pytest.approx(stake, abs=0.01)
