import pytest

from bot.backgammon.notation import read_play, write_play, write_steps
from bot.backgammon.rules import BAR, Dice
from tests.backgammon.rules.situations import BLACK, START, board


@pytest.mark.parametrize(
    ("spelt_out", "dice", "position", "standard"),
    [
        ("13/8 24/20", (5, 4), START, "24/20 13/8"),
        ("24/18 18/14", (6, 4), START, "24/14"),
        ("8/5 13/8", (5, 3), START, "13/5"),
        ("13/8 11/6 13/8 13/8", (5, 5), board({13: 3, 11: 1}), "13/8(3) 11/6"),
        ("13/8 13/8 8/3 8/3", (5, 5), START, "13/3(2)"),
        ("6/5* 8/5", (3, 1), board({8: 1, 6: 1}, blots=[5]), "8/5* 6/5"),
        ("13/8* 13/8", (5, 5), board({13: 2}, closed=[3], blots=[8]), "13/8*(2)"),
        ("6/1* 1/off", (5, 1), board({6: 1, 2: 1}, blots=[1]), "6/1*/off"),
        ("bar/19* 19/13 13/7 7/1", (6, 6), board({BAR: 1}, blots=[19]), "bar/19*/1"),
    ],
)
def test_a_play_is_written_in_its_shortest_form_or_die_by_die(spelt_out, dice, position, standard):
    steps = read_play(spelt_out, position, Dice(*dice), BLACK).steps
    assert write_play(position, Dice(*dice), steps) == standard
    assert write_steps(steps) == spelt_out


def test_no_steps_are_no_text():
    assert write_play(START, Dice(6, 5), ()) == write_steps(()) == ""
