import json

import pytest

from bot.backgammon.notation.files import LARGEST_FILE
from bot.cli import main
from tests.backgammon.notation.files.reading import SAMPLES

MATCH = """\
 3 point match

 Game 1
 Ann : 0                         Bo : 0
  1) 31: 8/5 6/5                  Doubles => 2
  2)  Drops                       Wins 1 point

 Game 2
 Ann : 0                         Bo : 1
  1)                             42: 8/4 6/4
      Wins 3 points and the match
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, name="match.mat"):
        (tmp_path / name).write_text(text, "utf-8")
        return str(tmp_path / name)

    return save


def answers(capsys, *files):
    assert main(["replay", "--json", *files]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_the_results_are_printed(saved, capsys):
    assert main(["replay", saved(MATCH)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Ann v Bo, Backgammon, 3-point match",
        "  Game 1: Bo wins 1 point (dropped)",
        "  Game 2: Ann wins 3 points (resigned)",
        "  Final score 3-1. Every play is legal.",
    ]


def test_in_json_winner_0_is_the_left_column(saved, capsys):
    assert answers(capsys, saved(MATCH)) == [
        {
            "length": 3,
            "games": [{"winner": 1, "points": 1}, {"winner": 0, "points": 3}],
            "variant": "backgammon",
            "players": ["Ann", "Bo"],
            "score": [3, 1],
            "finished": True,
        }
    ]


def test_a_game_under_way_is_checked_but_not_listed(saved, capsys):
    (answer,) = answers(capsys, saved(MATCH.replace("Wins 3 points and the match", "")))
    assert (len(answer["games"]), answer["finished"]) == (1, False)


def test_each_file_gets_a_line_whatever_is_wrong_with_the_others(saved, tmp_path, capsys):
    files = [
        saved(MATCH.replace("8/4", "8/3"), "illegal.mat"),
        saved("Dear Bo,", "letter.txt"),
        saved(MATCH.ljust(LARGEST_FILE + 1), "large.mat"),
        str(tmp_path / "missing.mat"),
        str(tmp_path),
        saved(MATCH),
    ]
    errors = [answer.get("error") for answer in answers(capsys, *files)]
    assert errors == ["illegal", *["malformed"] * 4, None]


def test_a_person_is_told_the_file_game_row_and_reason(saved, capsys):
    bad = saved(MATCH.replace("8/4", "8/3"), "bad.mat")
    assert main(["replay", bad, saved(MATCH)]) == 1
    out, err = capsys.readouterr()
    assert err.startswith(f"{bad}: Game 2, row 1, right column: `8/3` moves 5 points")
    assert "Final score 3-1" in out


def test_an_excerpt_keeps_its_game_numbers_and_its_headings_score(capsys):
    assert main(["replay", str(SAMPLES / "excerpt.mat")]) == 0
    assert capsys.readouterr().out.splitlines()[2:] == [
        "  Game 4: Bo wins 1 point (dropped)",
        "  Unfinished at 2-4. Every play is legal.",
    ]


def test_a_file_is_known_by_its_content_and_not_its_name(saved, capsys):
    sgf = saved((SAMPLES / "match.sgf").read_text(), "sgf.mat")
    first, second = answers(capsys, sgf, str(SAMPLES / "match.mat"))
    assert first == second
    assert first["score"] == [4, 1]
