import json
import sys

import pytest

from bot.cli import main
from tests.backgammon.engine.situations import needs_bgsage
from tests.backgammon.notation.files.reading import SAMPLES

MATCH = """\
 {length} point match

 Game 1
 Ann : 0                             Bob : 0
  1) 31: 8/5 6/5                     31: 6/3 3/2
  2) 42: 8/4 6/4                      Doubles => 2
  3)  Drops                           Wins 1 point
"""


@pytest.fixture
def match_file(tmp_path):
    path = tmp_path / "match.mat"
    path.write_text(MATCH.format(length=5))
    return str(path)


@needs_bgsage
def test_a_review_names_the_players_and_the_worst_mistake_first(match_file, capsys):
    assert main(["analyze", "--quick", match_file]) == 0
    out, err = capsys.readouterr()
    assert "Ann (Black)" in out and "Bob (White)" in out
    assert out.index("Played: drop") < out.index("Played: double") < out.index("Played: 6/2")
    assert err.splitlines()[-1].endswith("#] 100%")


@needs_bgsage
def test_json_is_one_line_with_the_bar_kept_out_of_it(match_file, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["analyze", "--json", match_file]) == 0
    out, err = capsys.readouterr()
    review = json.loads(out)
    ann, bob = review["players"]
    assert (ann["name"], ann["pr"], ann["checker_loss"]) == ("Ann", None, 0)
    assert bob["checker_loss"] == review["mistakes"][-1]["loss"] > 0.2
    assert [(m["player"], m["made"]) for m in review["mistakes"]] == [
        (0, "drop"),
        (1, "double"),
        (1, "6/2"),
    ]
    assert review["chances"][0] == 0.5 > review["chances"][-1]
    assert err.endswith("#] 100%\n")


@needs_bgsage
def test_a_terminal_gets_one_bar_that_is_drawn_again_and_again(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    heading, game = MATCH.format(length=25).split(" Game 1")
    games = (f" Game {n + 1}{game.replace('Bob : 0', f'Bob : {n}')}" for n in range(12))
    (path := tmp_path / "long.mat").write_text(heading + "\n".join(games))
    assert main(["analyze", "--quick", str(path)]) == 0
    err = capsys.readouterr().err
    assert err.count("\r") > 5 and err.count("\n") == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [(MATCH.format(length=31), "up to 25"), ("hello", "match file"), (None, "Cannot read")],
)
def test_a_file_that_cannot_be_reviewed_gets_a_sentence(tmp_path, capsys, text, words):
    path = tmp_path / "match.mat"
    if text:
        path.write_text(text)
    assert main(["analyze", str(path)]) == 1
    out, err = capsys.readouterr()
    assert words in err and not out


def reviewed(capsys, name):
    assert main(["analyze", "--quick", "--json", str(SAMPLES / name)]) == 0
    return json.loads(capsys.readouterr().out)


@needs_bgsage
def test_a_game_is_reviewed_from_the_position_that_it_was_set_up_in(capsys):
    worst = reviewed(capsys, "set-position.mat")["mistakes"][0]
    assert (worst["made"], worst["best"]) == ("8/3 6/3", "24/16*")
    assert worst["loss"] == pytest.approx(0.25, abs=0.06)


@needs_bgsage
def test_a_review_goes_on_past_an_illegal_play_and_says_so(capsys):
    review = reviewed(capsys, "illegal-play-stood.mat")
    (note,) = review["left_out"]
    assert note.startswith("Game 2, row 3, left column") and note.endswith("is left out.")
    assert len(review["game_starts"]) == 3
    drops = {(m["game"], m["move"]) for m in review["mistakes"] if m["made"] == "drop"}
    assert drops == {(1, 2), (2, 7), (3, 2)}
