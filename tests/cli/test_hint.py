import io
import json
import sys

import pytest

from bot.backgammon.engine import availability
from bot.cli import main
from tests.backgammon.engine.situations import needs_bgsage

START = "XGID=-b----E-C---eE---c-e----B-"
BLACK_31, WHITE_31 = f"{START}:0:0:1:31:0:0:0:0:10", f"{START}:0:0:-1:31:0:0:0:0:10"


@needs_bgsage
def test_at_full_depth_the_best_opening_play_comes_first(capsys):
    assert main(["hint", BLACK_31]) == 0
    title, _, _, best, figures, *_ = capsys.readouterr().out.splitlines()
    assert (title, best) == ("Black to play 3-1", "1. 8/5 6/5")
    assert 0.15 < float(figures.split()[0]) < 0.3


@needs_bgsage
def test_each_line_of_input_gets_a_line_of_json(capsys, monkeypatch):
    requests = [
        BLACK_31,
        "nonsense",
        WHITE_31,
        f"{START}:0:0:1:00:3:4:0:5:10",
        f"{START}:0:0:1:D:0:0:2:0:10",
        "XGID=aBBBBBC-------------------:0:0:-1:65:0:0:0:0:10",
    ]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(requests).encode())))
    assert main(["hint", "--json", "--quick"]) == 0
    black, refused, white, trailer, doubled, blocked = map(
        json.loads, capsys.readouterr().out.splitlines()
    )

    assert black["plays"][0]["board"] == "-b---BD-B---eE---c-e----B-"
    assert white["plays"][0]["board"] == "-b----E-C---eE---b-db---B-"
    equities = [play["equity"] for play in black["plays"]]
    assert equities == sorted(equities, reverse=True) == [p["equity"] for p in white["plays"]]
    assert refused["error"] == "malformed"
    assert trailer["cube"]["action"] == "double"
    assert doubled["cube"]["action"] == "beaver"
    assert blocked["plays"] == [] and "cube" not in blocked


def test_without_the_engine_it_says_why(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "bgsage", None)
    monkeypatch.setattr(availability, "is_installed", availability.is_installed.__wrapped__)
    assert main(["hint", BLACK_31]) == 1
    assert "not installed" in capsys.readouterr().err


def test_hypergammon_has_hints_too(capsys):
    position = "XGID=-aaa------------------AAA-:0:0:1:43:0:0:1:0:10"
    assert main(["hint", "--json", "--variant", "hypergammon", position]) == 0
    best = json.loads(capsys.readouterr().out)["plays"][0]
    assert best["chances"]["win"] == pytest.approx(0.5, abs=0.1)
    assert best["chances"]["gammon"] > 0.1
