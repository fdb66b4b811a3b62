"""IDs as they arrive: inside other programs' text, and inside people's."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.backgammon.notation.ids import (
    LONGEST_PASTE,
    cube_note,
    holds_id,
    read_id,
    write_gnubg_id,
    write_xgid,
)
from bot.backgammon.rules import VARIANTS, Ambiguous, Malformed, Match, Terms, events
from tests.backgammon.rules.chance import random_match

XGID = "XGID=-b---BD-B---eE---c-e----B-:0:0:-1:64:2:1:0:7:10"
POSITION, STATE = write_gnubg_id(read_id(XGID)).split(":")
OTHER = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
DIAGRAM = """\
 +13-14-15-16-17-18------19-20-21-22-23-24-+
 | X           O    |   | O              X |
v|                  |BAR|                  |
 +12-11-10--9--8--7-------6--5--4--3--2--1-+
"""
STATES = [
    event.after
    for seed in range(4)
    for event in events(Match.start(Terms(length=7)), random_match(seed, Terms(length=7))[1])
][::5]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)


@pytest.mark.parametrize(
    "text",
    [
        f"{XGID}\n\nX:Ann   O:JohnSmith123\nScore is X:2 O:1 7 pt.(s) match.\n{DIAGRAM}"
        "    1. 4-ply       24/14                        eq:-0.123\n",
        f"{DIAGRAM} Position-ID: {POSITION}    Match-ID: {STATE}\n {XGID}\n\n Red to move.",
        f"what would you play here? {XGID}. I'm congratulating myself on 24/14",
        f"||{XGID.removeprefix('XGID=')}|| 1 minute to answer",
        f"{XGID} or in other words {XGID}",
        f"https://example.org/?xgid={XGID[5:].replace(':', '%3A')}&view=1",
        XGID.replace(":-1:", "👎"),
        XGID.replace(":-1:", " 👎🏽 "),
        XGID.replace(":-1:", ":thumbsdown:"),
        f"{XGID[:20]}\n{XGID[20:-1]}\n{XGID[-1]}",
    ],
)
def test_an_xgid_is_found(text):
    assert holds_id(text)
    assert write_xgid(read_id(text)) == XGID


@pytest.mark.parametrize(
    "text",
    [
        f"Position-ID: {POSITION}    Match-ID: {STATE}",
        f"{STATE}:{POSITION}",
        f"{STATE} {POSITION}",
        f"Match ID: {STATE}\nPosition ID: {POSITION}",
        f" GNU Backgammon  Position ID: {POSITION}\n        Match ID   : {STATE}\n{DIAGRAM}",
        f"Stellung {POSITION}, Spielstand {STATE}",
        f"is {POSITION}:{STATE} particularly hard, JohnSmith123?",
    ],
)
def test_the_halves_of_a_gnubg_id_are_found_in_either_order(text):
    assert holds_id(text)
    assert write_gnubg_id(read_id(text)) == f"{POSITION}:{STATE}"


def test_a_long_word_is_not_a_match_id():
    assert read_id(f"{POSITION} particularly") == read_id(POSITION)


def test_both_thumbs_of_an_xgid_come_back():
    xgid = XGID.replace(":0:0:-1:", ":1:-1:-1:")
    assert write_xgid(read_id(xgid.replace(":-1:", "👎"))) == xgid


@pytest.mark.parametrize("first", [XGID, f"{POSITION}:{STATE}"])
@pytest.mark.parametrize("second", [OTHER, write_gnubg_id(read_id(OTHER))])
def test_two_positions_get_a_question(first, second):
    with pytest.raises(Ambiguous, match="Do you mean") as refusal:
        read_id(f"before: {first} after: {second}")
    boards = {read_id(candidate).game.position for candidate in refusal.value.candidates}
    assert boards == {read_id(XGID).game.position, read_id(OTHER).game.position}


@pytest.mark.parametrize(
    "text",
    [
        f"{XGID} {XGID.replace(':2:1:', ':1:2:')}",
        f"{XGID} {write_gnubg_id(read_id(XGID.replace(':64:', ':21:')))}",
    ],
)
def test_one_board_at_two_scores_or_rolls_gets_a_question(text):
    with pytest.raises(Ambiguous):
        read_id(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("11ccccchhhjjjjj:66666888dddddoo:N0N::W:IW:0:0:1:0", "OGID"),
        ("see OGID=11jjjjjhhhccccc:ooddddd88866666:N0N:31:B", "OGID"),
        ("board:You:Bo:3:0:0" + ":0" * 47, "FIBS"),
        ("3;0;1;0;1;Ann;Bo;0;0;0;1;0" + ";0" * 28, "Snowie"),
        (f"look: {XGID[:-12]} please", "incomplete"),
        (f"look: {XGID[:-2]}99", "incomplete"),
        (f"{OTHER} and {XGID[:20]}", "incomplete"),
        (f"look: {POSITION}:{STATE[:8]}", "second half"),
        (f"Position ID: {POSITION} Match ID: {STATE[:8]}", "second half"),
        (XGID.ljust(LONGEST_PASTE + 1), "too long"),
    ],
)
def test_what_is_not_read_is_named(text, words):
    assert holds_id(text)
    with pytest.raises(Malformed, match=words):
        read_id(text)


@pytest.mark.parametrize(
    "text", ["congratulating", "24/18 13/11", "Recommendation?", "<@123456789012345678> 12:30:45"]
)
def test_chat_holds_no_id(text):
    assert not holds_id(text)


@pytest.mark.parametrize(
    ("fields", "has_cube"),
    [
        ("0:0:1:00:0:0:0:0", False),
        ("0:0:1:00:1:2:0:5", False),
        ("1:1:1:00:0:0:0:0", True),
        ("0:0:1:D:0:0:0:0", True),
        ("0:0:1:00:0:0:1:0", True),
        ("0:0:1:00:0:0:2:0", True),
        ("0:0:1:00:4:0:1:5", True),
    ],
)
def test_a_cube_limit_of_0_is_no_cube_unless_the_id_shows_one(fields, has_cube):
    match = read_id(f"{XGID[:31]}:{fields}:0")
    assert match.terms.cube is has_cube
    assert cube_note(match) is None if has_cube else "`:10`" in str(cube_note(match))


@seeded
@given(
    st.sampled_from(STATES),
    st.sampled_from([write_xgid, write_gnubg_id]),
    *[st.text("abc XYZ.,?!\n()é🎲123", max_size=40)] * 2,
)
def test_no_words_around_an_id_change_it(match, write, before, after):
    assert read_id(f"{before} {write(match)} {after}") == read_id(write(match))


@seeded
@given(
    st.sampled_from(STATES),
    st.sampled_from([write_xgid, write_gnubg_id]),
    st.integers(0, 55),
    st.integers(0, 3),
    st.text(st.characters(exclude_categories=()), max_size=3) | st.text("019:-aAP/", max_size=3),
    st.sampled_from(list(VARIANTS.values())),
)
def test_a_damaged_id_is_a_sound_position_or_a_refusal(match, write, at, cut, insert, variant):
    text = write(match)
    with suppress(Malformed):
        position = read_id(text[:at] + insert + text[at + cut :], variant).game.position
        assert all(sum(side) == variant.checkers and min(side) >= 0 for side in position)
