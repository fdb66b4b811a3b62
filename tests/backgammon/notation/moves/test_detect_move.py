import pytest

from bot.backgammon.notation.moves import Resemblance, detect_decision, resemblance


@pytest.mark.parametrize(
    "text",
    [
        *("8/5 6/5", "24/14", "8/5", "13/10", "bar/22", "6/off", "6/0", "13/8(3) 11/6", "6/5*"),
        *("`8/5, 6/5`", "White 31: 8/5 6/5", "17/20 19/20", "24/18/13", "８／５ ６／５"),
        *("move 8/5 6/5", "Play: 24/13", "31 8/5 6/5"),
    ],
)
def test_plainly_a_move(text):
    assert resemblance(text) is Resemblance.MOVE


@pytest.mark.parametrize(
    "text",
    [
        *("12/16", "8/5 6/55", "8/56/5", "8/5 6/", "24/2013/8", "bar/", "8//5", "8/5 6/6"),
        *("8-5 6-5", "8 to 5, 6 to 5", "bar-22", "8/5 6-5", "move 24-18 13-9"),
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
        *("", "2", "8 5 6 5", "back in 5", "50/50", "12/25/2026", "pass", "31:", "b/c", "8/30"),
        *("https://example.com/8/5", "8/5 6/5 was better", "8/5 6/5?", "> 8/5 6/5", "on/off"),
        *("~~8/5 6/5~~", "/move 8/5 6/5", "8/5 " * 60, "24/7/365", "10/100", "move", "move on"),
    ],
)
def test_chat(text):
    assert resemblance(text) is Resemblance.CHAT


def test_a_decision_is_one_word_alone():
    said = ["roll", "Double", " take. ", "DROP", "pass"]
    assert list(map(detect_decision, said)) == ["roll", "double", "take", "drop", "drop"]
    chat = ["double?", "double!", "double 6", "take that", "drop...", "~~take~~", "I pass"]
    assert not any(map(detect_decision, chat))
