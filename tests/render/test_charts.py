import pytest

from bot.backgammon.rules import ROLLS, Dice
from bot.render import chances_chart, dice_chart, pr_chart, rating_chart
from bot.render.charts.plot import BLUE, GOLD, round_step
from tests.render.scenes import inks, opened

NAMES = ("Ann", "張" * 32)
FAIR = {dice: 10 if dice.is_double else 20 for dice in ROLLS}


def heights(image, x, ink):
    return [y for y in range(image.height) if image.getpixel((x, y)) == ink]


def test_the_rating_line_follows_the_ratings():
    image = opened(rating_chart([1500, 1600, 1450]))
    start, peak, end = (heights(image, x, GOLD)[0] for x in (136, 520, 904))
    assert peak < start < end


def test_one_peak_among_thousands_of_ratings_survives():
    ratings = [1500.0] * 5000
    ratings[2501] = 1700
    image = opened(rating_chart(ratings))
    assert GOLD in inks(image.crop((500, 100, 540, 250)))


@pytest.mark.parametrize("ratings", [[1500], [1500, 1500], [1500, 1500.01], [1500, -40, 3200]])
def test_flat_short_and_wild_histories_are_drawn(ratings):
    assert GOLD in inks(opened(rating_chart(ratings)))


def test_the_pr_line_averages_the_matches_that_the_dots_show():
    image = opened(pr_chart([4, 16, 4]))
    assert (
        heights(image, 520, BLUE)[0] < heights(image, 520, GOLD)[0] < heights(image, 136, GOLD)[0]
    )


@pytest.mark.parametrize("prs", [[0.0], [0, 0], [3, 900], [7.5] * 3000])
def test_any_history_of_prs_is_drawn(prs):
    assert GOLD in inks(opened(pr_chart(prs)))


def tops(counts):
    image = opened(dice_chart(counts))
    faces = [heights(image, 90 + 122 * column, BLUE)[0] for column in range(6)]
    return [*faces, heights(image, 856, GOLD)[0]]


def test_fair_dice_give_level_bars():
    assert max(tops(FAIR)) - min(tops(FAIR)) <= 4


def test_extra_double_sixes_raise_the_sixes_and_the_doubles():
    *others, sixes, doubles = tops({**FAIR, Dice(6, 6): 60})
    assert max(sixes, doubles) < min(others) - 50


def test_no_rolls_give_empty_bars():
    assert min(tops({})) > 460


def test_blacks_chances_are_the_dark_area():
    image = opened(chances_chart([0.9] * 10 + [0.1] * 10, [0, 10], NAMES, "Chances")).convert("L")
    assert image.getpixel((300, 260)) < 30
    assert image.getpixel((750, 460)) > 200


@pytest.mark.parametrize(("chances", "starts"), [([], []), ([1.0], [0]), ([0.5] * 900, range(900))])
def test_empty_and_crowded_matches_are_drawn(chances, starts):
    assert opened(chances_chart(chances, starts, NAMES, "")).width >= 900


@pytest.mark.parametrize(("span", "step"), [(0, 1), (6, 1), (7, 2), (31, 10), (3000, 500)])
def test_axis_steps_are_round(span, step):
    assert round_step(span, 6) == step
