import pytest

from bot.notation import is_slash_notation, looks_like_move


@pytest.mark.parametrize(
    "text",
    [
        *("8/5 6/5", "24/14", "8/5", "13/10", "bar/22", "6/off", "6/0", "13/8(3) 11/6", "6/5*"),
        *("`8/5, 6/5`", "White 31: 8/5 6/5", "17/20 19/20", "24/18/13", "８／５ ６／５"),
    ],
)
def test_a_plain_attempt_at_a_move(text):
    assert is_slash_notation(text)
    assert looks_like_move(text)


@pytest.mark.parametrize(
    "text", ["24/7", "9/10", "10/10", "11/10", "20/20", "1/2", "12/25", "25/12", "12/25/20"]
)
def test_an_idiom_that_is_also_notation(text):
    assert is_slash_notation(text)
    assert not looks_like_move(text)


@pytest.mark.parametrize(
    "text",
    [
        *("", "2", "6-3", "8 5 6 5", "back in 5", "50/50", "12/25/2026", "pass", "31:", "b/c"),
        *("https://example.com/8/5", "8/5 6/5 was better", "8/5 6/5?", "> 8/5 6/5", "on/off"),
        *("~~8/5 6/5~~", "/move 8/5 6/5", "8/5 " * 60),
    ],
)
def test_chat(text):
    assert not is_slash_notation(text)
    assert not looks_like_move(text)
