import io
import json

import pytest

from bot.cli import main
from tests.backgammon.notation.samples import PLAYS, TYPED

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
POINT_MADE = {"plays": [{"notation": "8/5 6/5", "board": "-b---BD-B---eE---c-e----B-"}]}


@pytest.fixture
def ask(monkeypatch, capsys):
    def ask(*words, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        assert main(["moves", *words, "--json"]) == 0
        return [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return ask


def test_plays_are_listed_one_a_line(capsys):
    assert main(["moves", XGID]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 16
    assert "8/5 6/5" in lines


def test_a_refusal_is_a_sentence_and_status_1(capsys):
    assert main(["moves", XGID, "8/5"]) == 1
    assert capsys.readouterr() == ("", "You still have a 1 to play after `8/5`.\n")


@pytest.mark.parametrize(
    "words",
    [
        (XGID, "6-5, 8-5"),
        (XGID, "8/5", "6/5"),
        (XGID, "--variant", "nackgammon", "8/5 6/5"),
        (XGID.removeprefix("XGID="), "8/5 6/5"),
        ("4HPwATDgc/ABMA:cIkFAAAAAAAA", "8/5 6/5"),
    ],
)
def test_a_play_is_read_and_echoed_in_standard_form(ask, words):
    assert ask(*words) == [POINT_MADE]


@pytest.mark.parametrize("board", ["-h----A-------------------", "------A-----------------a-"])
def test_an_id_that_looks_like_an_option_is_an_id(ask, board):
    assert ask(f"{board}:0:0:1:11:0:0:0:0:10")[0]["plays"][0]["notation"] == "6/2"


def test_a_play_that_looks_like_an_option_is_a_play(ask):
    assert ask(XGID, "-8/5")[0]["error"] == "malformed"


def test_a_blocked_roll_has_no_plays(ask):
    assert ask("XGID=-------------------bb----A:0:0:1:65:0:0:0:0:10") == [{"plays": []}]


@pytest.mark.parametrize(
    ("words", "error"),
    [
        ((XGID.replace(":31:", ":00:"),), "illegal"),
        (("XGID=-------------------eee----:0:0:1:31:0:0:0:0:10",), "illegal"),
        ((XGID, "--variant", "hypergammon"), "malformed"),
    ],
)
def test_a_position_with_nothing_to_play_is_refused(ask, words, error):
    assert ask(*words)[0]["error"] == error


def test_each_line_of_input_gets_its_plays(ask):
    answers = ask(stdin="\n".join(case["xgid"] for case in PLAYS).encode())
    for case, answer in zip(PLAYS, answers, strict=True):
        assert sorted(play["board"] for play in answer["plays"]) == sorted(case["plays"].values())


def test_a_refusal_does_not_stop_the_rest(ask):
    answers = ask(stdin="".join(f"{c['xgid']}\t{c['typed']}\n" for c in TYPED).encode())
    outcomes = [answer.get("error") or answer["plays"][0]["board"] for answer in answers]
    assert outcomes == [case.get("error") or case["board"] for case in TYPED]
    ambiguous = next(answer for answer in answers if answer.get("error") == "ambiguous")
    assert ambiguous["candidates"] == ["24/18*/14", "24/20*/14"]


@pytest.mark.parametrize("end", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings_line_ends_and_blank_lines_change_nothing(ask, encoding, end):
    lines = f"{XGID}\t8–5 6–5{end}{end}" * 2
    assert ask(stdin=lines.encode(encoding)) == [POINT_MADE] * 2


def test_a_line_of_junk_is_one_refusal(ask):
    junk, answer = ask(stdin=b"\x81\xff\x00\n" + f"{XGID}\t8/5 6/5".encode())
    assert (junk["error"], answer) == ("malformed", POINT_MADE)


def test_an_id_read_as_having_no_cube_gets_a_note(ask):
    (answer,) = ask(XGID.replace(":10", ":0"), "8/5 6/5")
    assert "without the cube" in answer.pop("note")
    assert answer == POINT_MADE
