import pytest

from bot.backgammon.notation import LONGEST_MOVE, read_play, write_play
from bot.backgammon.rules import BAR, Ambiguous, Dice, Illegal, Malformed, Refusal
from tests.backgammon.rules.situations import BLACK, START, WHITE, board

ON_BAR = board({BAR: 1, 24: 1, 13: 5, 6: 5}, closed=[1])


def echo(text, dice, position=START, color=BLACK):
    dice = Dice(*divmod(dice, 10))
    return write_play(position, dice, read_play(text, position, dice, color).steps)


@pytest.mark.parametrize(
    "text",
    [
        *(f"8{link}5 6{link}5" for link in "/\\-‐‑‒–—―−>→⇒➔⟶⁄∕ "),
        *(f"8{link}5 6{link}5" for link in ("->", "-->", "=>", " to ", " — ", "➡️", "\\/", "--")),
        *(f"8/5{gap}6/5" for gap in ",;.&+|、，\t\n\u00a0\u2009\u3000"),
        *(f"8/5{gap}6/5" for gap in (" and ", ", then ", ". ", " - ", "—", " … ")),
        *(f"{a}8/5 6/5{b}" for a, b in ("''", "‘’", "«»", "„“", "()", "[]", "__", "**", "「」")),
        *(f"{mark}8/5 6/5{mark}" for mark in ("**", "***", "||", "```", "__")),
        *(f"{front} 8/5 6/5" for front in ("31", "3-1", "3-1:", "3,1:", "(31):", "13 :", "1) 31:")),
        *(f"{front} 8/5 6/5" for front in ("black", "BLACK:", "Black 31", "Black: 31:", "B 31:")),
        "8-5/6-5",
        "(8/5) (6/5)",
        "8.5 6.5",
        "31 8 5 6 5",
        "08/05 06/05",
        "From 8 to 5 and 6 to 5!",
        "\ufeff8/\u200b5 \u200f6/5",
        "٨/٥ ٦/٥",
        "८/५ ६/५",
        "𝟖/𝟓 𝟔/𝟓",
        "8️⃣/5️⃣ 6️⃣/5️⃣",
        "⁸⁄₅ ⁶⁄₅",
    ],
)
def test_any_spelling_is_read(text):
    assert echo(text, 31) == "8/5 6/5"


@pytest.mark.parametrize(
    "text",
    [
        *(f"8/7{x} 6/5{x}" for x in ("(2)", " ( 2 )", "[2]", "x2", " X 2", "×2", "（２）", "²")),
        *(f"8/7{x} 6/5{x}" for x in ("(x2)", "(2x)", " 2x", " twice", "\\(2\\)")),
        "2x 8/7 2x 6/5",
        "8/7(2)6/5(2)",
        "8/7(2)-6/5(2)",
        "8 7 (2) 6 5 (2)",
        "11 8/7(2) 6/5(2)",
    ],
)
def test_any_way_of_counting_is_read(text):
    assert echo(text, 11) == "8/7(2) 6/5(2)"


@pytest.mark.parametrize("text", ["13/9∗", "13/9＊", "13/9 *", "13/9\\*", "**13/9***", "13/9✳️"])
def test_any_star_asks_for_the_hit(text):
    assert echo(text, 31, board({13: 1}, blots=[10])) == "13/10*/9"


def test_italics_are_not_a_star():
    assert echo("*13/9*", 31, board({13: 1}, blots=[10])) == "13/9"


def test_a_fraction_made_by_autocorrect_is_a_step():
    assert echo("½ 1/4", 31, color=WHITE) == "24/23 24/21"


@pytest.mark.parametrize(
    "text", ["b23 13 9", "BAR 23, 13-9", "23 13 9", "13 9 2", "25 23 13 9", "bar to 23 13/9"]
)
def test_any_way_of_entering_is_read(text):
    assert echo(text, 42, ON_BAR) == "bar/23 13/9"


@pytest.mark.parametrize("text", ["6 off 5 off", "6o 5o", "6-0 5-0", "6/Off,5/O", "6 0 5 0"])
def test_any_way_of_bearing_off_is_read(text):
    assert echo(text, 65, board({6: 2, 5: 2})) == "6/off 5/off"


def test_the_bar_may_go_unwritten_only_where_no_other_checker_could_be_meant():
    assert echo("23/19", 42, ON_BAR) == "bar/19"
    with pytest.raises(Illegal, match="bar first"):
        echo("24/22", 21, ON_BAR)


def test_whites_own_numbering_wins_where_both_are_legal():
    assert echo("bar/5", 55, ON_BAR, WHITE) == "bar/5"


def test_an_unfinished_play_by_white_is_not_read_as_a_whole_one_climbing():
    with pytest.raises(Illegal, match="3 moves of 5"):
        echo("bar/20", 55, ON_BAR, WHITE)


def test_the_two_numberings_cannot_be_mixed():
    with pytest.raises(Illegal):
        echo("17/20 6/5", 31, color=WHITE)


def test_a_hit_on_a_point_that_another_checker_names_is_not_unwritten():
    position = board({13: 2}, blots=[11])
    assert echo("13/7 13/11", 22, position) == "13/11* 13/7"


def test_every_candidate_for_an_ambiguous_move_is_unambiguous():
    position = board({24: 1}, blots=[18, 20])
    with pytest.raises(Ambiguous) as refusal:
        echo("24/14", 64, position)
    assert [echo(text, 64, position) for text in refusal.value.candidates] == [
        "24/18*/14",
        "24/20*/14",
    ]


@pytest.mark.parametrize("text", ["", "Cannot Move", "65:", "pass"])
def test_a_blocked_roll_is_played_with_no_steps(text):
    assert echo(text, 65, board({BAR: 1}, closed=[19, 20])) == ""


@pytest.mark.parametrize(
    "text",
    [
        "8/5 6",
        "8//5 6/5",
        "8/5 6/5 please",
        "8/5(2",
        "8/5(2)(2)",
        "8/5(1)/4",
        "(8/5 6/5)x2",
        "8/7 2x 6/5 24/23",
        "5/bar",
        "8/56/5",
        "5<8 5<6",
        "5←8 5←6",
        "~~8/5 6/5~~",
        "78: 8/5 6/5",
        "8/5 6/5" + " " * LONGEST_MOVE,
    ],
)
def test_what_is_not_notation_is_refused_with_an_example(text):
    with pytest.raises(Malformed, match="`24/20 13/8`"):
        echo(text, 31)


@pytest.mark.parametrize(
    ("text", "dice", "position", "words"),
    [
        ("pass", 31, START, "you cannot pass"),
        ("White 31: 8/5 6/5", 31, START, "Black's turn"),
        ("42: 8/5 6/5", 31, START, "rolled 3-1, not 4-2"),
        ("5/8 6/5", 31, START, "`5/8` goes backwards"),
        ("8/8", 31, START, "`8/8` goes nowhere"),
        ("6/5 7/4", 31, START, "no checker on point 7.*`7/4`"),
        ("bar/22 6/5", 31, START, "no checker on the bar"),
        ("24/21(3) 13/10", 33, START, "only 2 checkers on point 24"),
        ("13/8", 31, START, "`13/8` moves 5 points, but 3-1 moves a checker 1, 3 or 4"),
        ("8/4 6/5", 31, START, "After `8/4`, the rest of your 3-1 is not enough for `6/5`"),
        ("8/5 13/12", 31, START, "`13/12` is blocked.*point 12"),
        ("24/14", 55, START, "`24/14` is blocked on the way.*holds point 19"),
        ("24/14", 64, board({24: 1, 9: 1}, closed=[20, 18]), "holds points 20, 18"),
        ("8/5* 6/5", 31, START, r"`8/5\*` hits nothing"),
        ("8/5", 31, START, "still have a 1 to play"),
        ("13/9", 22, START, "still have 2 moves of 2 to play"),
        ("13/9 13/11", 42, ON_BAR, "bar first.*`13/9`"),
        ("bar/19", 42, board({BAR: 2}), "bar first.*`bar/19`"),
        ("bar/2 13/9", 42, ON_BAR, "write `bar/23`"),
        ("6/off 6/1", 65, board({13: 1, 6: 2}), "`6/off`.*all your checkers home.*on 13"),
        ("2/off 6/3", 43, board({6: 2, 2: 1}), "`2/off`.*further back.*on 6"),
        ("24/19", 65, board({24: 1}, closed=[13]), "the larger, the 6"),
        ("8/6", 62, board({24: 1, 8: 1}, closed=[18, 16]), "both dice.*`8/6`"),
        ("bar/20", 65, board({BAR: 1}, closed=[19, 20]), "no legal way to play 6-5"),
    ],
)
def test_an_illegal_move_is_told_the_rule_and_the_step(text, dice, position, words):
    with pytest.raises(Illegal, match=words):
        echo(text, dice, position)


def test_white_climbing_is_told_its_real_fault():
    with pytest.raises(Illegal, match=r"`12/13` is blocked.*point 13"):
        echo("12/13 17/20", 31, color=WHITE)


def test_a_refusal_never_repeats_what_was_typed():
    with pytest.raises(Refusal) as refusal:
        echo("@everyone 8/5", 31)
    assert "everyone" not in str(refusal.value)
