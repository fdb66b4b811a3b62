import pytest

from bot.backgammon.notation.moves import Resemblance, resemblance


@pytest.mark.parametrize(
    "text",
    [
        *("8/5 6/5", "24/14", "8/5", "13/10", "bar/22", "6/off", "6/0", "13/8(3) 11/6", "6/5*"),
        *("`8/5, 6/5`", "White 31: 8/5 6/5", "17/20 19/20", "24/18/13", "８／５ ６／５"),
        *("move 8/5 6/5", "Play: 24/13", "31 8/5 6/5", "24/20(2) 13/9(2) gl", "8/5 6/5, gl hf!"),
        *("barre/22", "6/raus", "Barra/20 6/fuera", "ΜΠΑΡΑ/22", "6/dışarı", "バー/22 ６／オフ"),
    ],
)
def test_plainly_a_move(text):
    assert resemblance(text) is Resemblance.MOVE


@pytest.mark.parametrize(
    "text",
    [
        *("12/16", "8/5 6/55", "8/56/5", "8/5 6/", "24/2013/8", "bar/", "8//5", "8/5 6/6"),
        *("8-5 6-5", "8 to 5, 6 to 5", "bar-22", "8/5 6-5", "move 24-18 13-9"),
        *("24 18 13 9", "8 5 6 5", "m 8-5 6-5", "８ー５ ６ー５", "バーー22"),
    ],
)
def test_an_attempt_at_a_move(text):
    assert resemblance(text) is Resemblance.ATTEMPT


@pytest.mark.parametrize(
    "text",
    [
        *("24/7", "9/10", "10/10", "11/10", "12/10", "20/20", "1/2", "12/25", "25/12", "12/25/20"),
        *("6-3", "11-9", "6-5 6-4", "9 to 5", "play 24/7"),
    ],
)
def test_a_saying_that_is_also_notation(text):
    assert resemblance(text) is Resemblance.SAYING


@pytest.mark.parametrize(
    "text",
    [
        *("", "2", "6 5 4 2", "back in 5", "50/50", "12/25/2026", "pass", "31:", "b/c", "8/30"),
        *("https://example.com/8/5", "8/5 6/5 was better", "8/5 6/5?", "> 8/5 6/5", "on/off"),
        *("~~8/5 6/5~~", "/move 8/5 6/5", "8/5 " * 60, "24/7/365", "10/100", "move", "move on"),
        *("10 9 8 7", "24 18", "6 raus", "barre", "1-0 aus", "gl", "m"),
    ],
)
def test_chat(text):
    assert resemblance(text) is Resemblance.CHAT
