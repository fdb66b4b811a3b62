from dataclasses import replace

import pytest

from bot.backgammon.notation.ids import read_id, write_board, write_gnubg_id, write_xgid
from bot.backgammon.rules import (
    HYPERGAMMON,
    NACKGAMMON,
    OFF,
    Cube,
    Dice,
    Malformed,
    Match,
    Phase,
    Resign,
    Terms,
    Win,
    events,
)
from tests.backgammon.rules.chance import random_match
from tests.backgammon.rules.situations import BLACK, START, WHITE, after, board, to_roll

BOARD = "-b----E-C---eE---c-e----B-"
XGID = f"XGID={BOARD}:0:0:1:00:0:0:0:0:10"


def test_the_two_kinds_of_id_describe_the_same_position():
    match = read_id("XGID=-aa---EBB---dDa--c-e----B-:0:0:1:16:0:0:3:0:8")
    assert write_gnubg_id(match) == "4HPkASjg2+ABMA:cAkHAAAAAAAA"
    assert read_id("4HPkASjg2+ABMA:cAkHAAAAAAAA").game == replace(match.game, dice=Dice(6, 1))


def test_the_fields_of_an_xgid():
    match = read_id(f"XGID={BOARD}:2:-1:-1:25:3:1:0:7:6")
    assert (match.terms, match.score) == (Terms(length=7), (3, 1))
    game = match.game
    assert (game.position, game.cube, game.turn, game.dice) == (
        START,
        Cube(4, WHITE),
        WHITE,
        (2, 5),
    )


def test_the_fields_of_a_gnubg_id():
    match = read_id("4HPwATDgc/ABMA:QYkqASAAIAAA")
    assert (match.terms.length, match.score) == (9, (4, 2))
    assert (match.game.cube, match.to_act, match.game.dice) == (Cube(2, WHITE), BLACK, (5, 2))


@pytest.mark.parametrize(
    ("variant", "position_id"), [(NACKGAMMON, "4Dl4ADbgOXgANg"), (HYPERGAMMON, "AACgAgAAKgAAAA")]
)
def test_the_starts_of_the_variants(variant, position_id):
    assert write_gnubg_id(Match.start(Terms(variant))).startswith(position_id)
    assert read_id(position_id, variant).game.position == variant.start


def test_the_variant_decides_how_many_are_borne_off():
    assert read_id("AACgAgAAKgAAAA").game.position.mine[OFF] == 12


def test_the_board_is_the_same_way_up_whoever_sees_it():
    position = board({25: 1, 6: 2}, blots=[24])
    assert write_board(position, BLACK) == "------B-----------------aA"
    assert write_board(position.flipped(), WHITE) == write_board(position, BLACK)


@pytest.mark.parametrize(
    "text",
    [
        XGID.removeprefix("XGID="),
        XGID.removesuffix(":10"),
        XGID.replace("XGID=", "xgid: "),
        XGID.replace("--", "—"),
        f" `{XGID}`\n",
        "GNUBGID 4HPwATDgc/ABMA:cAkAAAAAAAAE",
        "GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n   Match ID   : cAkAAAAAAAAE",
        "4HPwATDgc/ABMA cAkAAAAAAAAE",
    ],
)
def test_an_id_is_read_however_it_was_pasted(text):
    assert read_id(text).game == read_id(XGID).game


def test_a_double_waits_for_the_other_player():
    match = read_id(f"XGID={BOARD}:0:0:1:D:0:0:0:0:10")
    assert (match.game.phase, match.to_act, match.game.cube) == (Phase.DOUBLED, WHITE, Cube())


@pytest.mark.parametrize(("letter", "value"), [("B", 4), ("R", 8)])
def test_after_a_beaver_or_raccoon_the_doubler_is_to_roll(letter, value):
    game = read_id(f"XGID={BOARD}:0:0:1:{letter}:0:0:2:0:10").game
    assert (game.phase, game.turn, game.cube) == (Phase.TO_ROLL, BLACK, Cube(value, WHITE))


def test_match_point_without_the_flag_is_after_the_crawford_game():
    assert not read_id(f"XGID={BOARD}:0:0:1:00:2:6:1:7:10").may_double
    later = read_id(f"XGID={BOARD}:0:0:1:00:2:6:0:7:10")
    assert later.may_double
    assert later.crawford_played


def test_a_gnubg_id_keeps_a_resignation_on_offer():
    offer = Resign(WHITE, Win.GAMMON)
    assert read_id(write_gnubg_id(after(to_roll(), offer))).game.resignation == offer


def test_a_side_with_no_checkers_left_has_won():
    match = read_id("XGID=-------------------eee----:1:1:1:00:0:0:0:7:10")
    assert (match.to_act, match.game.result.winner, match.score) == (None, BLACK, (4, 0))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "can't read"),
        (XGID[:-9], "incomplete"),
        (f"XGID={BOARD}:0:0:1:07:0:0:0:0:10", "garbled"),
        (f"XGID={BOARD}:0:0:0:00:0:0:0:0:10", "garbled"),
        (XGID.replace("E", "F"), "Black has 17 checkers"),
        (XGID.replace("=-b", "=A-"), "other player's bar"),
        (f"XGID={'-' * 26}:0:0:1:00:0:0:0:0:10", "empty"),
        (f"XGID={BOARD}:0:0:1:00:7:0:0:7:10", "already reached"),
        (f"XGID={BOARD}:0:0:1:00:0:0:0:26:10", "longer than 25"),
        (f"XGID={BOARD}:0:0:1:00:0:0:1:7:10", "nobody is one point"),
        (f"XGID={BOARD}:1:1:1:00:6:0:1:7:10", "turned cube"),
        (f"XGID={BOARD}:4:1:1:00:0:0:0:0:3", "limit"),
        (f"XGID={BOARD}:1:-1:1:D:0:0:0:0:10", "could not offer"),
        (f"XGID={BOARD}:0:0:1:B:0:0:0:7:10", "Beavers"),
        ("//////////////:cAkAAAAAAAAA", "too many"),
        ("AQAAAAAAAgAAAA", "same point"),
        ("4HPwATDgc/ABMA:////////////", "garbled"),
    ],
)
def test_an_impossible_id_is_refused_with_its_reason(text, words):
    with pytest.raises(Malformed, match=words):
        read_id(text)


def test_a_full_board_is_not_hypergammon():
    with pytest.raises(Malformed, match="Hypergammon has 3"):
        read_id(XGID, HYPERGAMMON)


@pytest.mark.parametrize("write", [write_xgid, write_gnubg_id])
def test_every_state_of_a_match_has_an_id_that_reads_back(write):
    for seed in range(12):
        terms, actions = random_match(seed)
        for _, _, match in events(Match.start(terms), actions):
            back = read_id(write(match), terms.variant)
            assert write(back) == write(match)
            assert back.game.position == match.game.position
            assert back.game.cube == match.game.cube
