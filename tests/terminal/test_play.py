"""A match in the terminal, and the first run."""

import asyncio
import io
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from PIL import Image

from bot import __version__
from bot.backgammon.engine import Engine, why_unavailable
from bot.backgammon.rules import BACKGAMMON
from bot.cli import first_run, main
from bot.runtime.settings import load_settings

needs_engine = pytest.mark.skipif(bool(why_unavailable(BACKGAMMON)), reason="bgsage is missing")


@pytest.fixture
def play(home, capsys, monkeypatch, rolls):
    monkeypatch.setattr("bot.cli.play.Engine", lambda: Engine(quick=True))

    def play(options, *lines):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert main(["play", *options.split()]) == 0
        return capsys.readouterr().out

    return play


def test_with_no_token_it_says_how_to_get_one_and_plays(home):
    run = subprocess.run([sys.executable, "-m", "bot"], input="", capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert "DISCORD_TOKEN" in run.stdout
    assert "13 14 15 16 17 18" in run.stdout
    assert Image.open(home / "board.png").width >= 900
    with closing(sqlite3.connect(home / "data" / "backgammon.db")) as database:
        assert database.execute("SELECT status FROM matches").fetchall() == [("playing",)]


def test_run_without_a_token_exits_2(home, capsys):
    assert main(["run"]) == 2
    assert capsys.readouterr().err.startswith("DISCORD_TOKEN is not set")


@pytest.mark.parametrize(("flag", "words"), [("--version", __version__), ("--help", "replay")])
def test_version_and_help(capsys, flag, words):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert words in capsys.readouterr().out


def test_two_at_one_keyboard_and_the_match_is_saved(play, rolls):
    rolls(31, 42)
    out = play("--opponent friend --length 5", "13/12 13/10", "dance", "/move 8/5 6/5", "double")
    assert "13/12" in out
    assert "Type help" in out
    assert "Black plays 3-1: 8/5 6/5" in out

    out = play("", "take", "moves 8/4", "position", "resign match", "export", "verify", "roll")
    assert "Carrying on" in out
    assert "Black takes, and owns the cube at 2" in out
    assert "8/4 6/4" in out
    assert "XGID=" in out
    assert "Black wins the match, 5–0" in out
    assert "That match is over" in out
    assert main(["replay", "match-1.mat"]) == 0


def test_a_session_with_a_beaver(play, rolls):
    rolls(31)
    options = "--opponent friend --variant nackgammon --format session --beavers --no-jacoby"
    out = play(options, "8/5 6/5", "double", "beaver", "stop", "resign gammon", "accept")
    assert "Black wins the session, 8–0" in out


def test_starting_other_terms_loses_no_open_match(play, rolls):
    rolls(31)
    play("--opponent friend", "8/5 6/5")
    assert "Carrying on" not in play("--opponent friend --variant hypergammon")
    assert "Black plays 3-1: 8/5 6/5" in play("--opponent friend")


def test_impossible_terms_are_refused(home, capsys):
    assert main(["play", "--length", "5", "--jacoby"]) == 1
    assert "not for matches" in capsys.readouterr().err


@needs_engine
def test_the_computer_is_the_default_opponent(play, rolls):
    rolls(13, 61)
    out = play("--level master", "roll", "hint", "rules cube", "resign match", "analyze", "verify")
    assert out.count("Computer plays 3-1: 8/5 6/5") == 1
    assert "1. 13/7 8/7" in out
    assert "Computer (White)" in out


@needs_engine
def test_it_carries_on_after_being_closed_during_the_computers_turn(play, rolls, monkeypatch):
    async def closed(*_):
        raise asyncio.CancelledError

    rolls(31, 42)
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "decide", closed)
        assert "Computer plays" not in play("--level master --no-cube", "8/5 6/5")
    out = play("")
    assert "Carrying on" in out and "Computer plays 4-2" in out


def test_without_the_engine_it_is_a_game_for_two(play, monkeypatch):
    monkeypatch.setattr("bot.terminal.seating.why_unavailable", lambda _: "No engine here.")
    out = play("")
    assert "No engine here.\nSo this is a game for two" in out


def test_an_unwritable_picture_does_not_stop_the_game(play, rolls):
    rolls(31)
    out = play("--opponent friend --picture missing/board.png", "8/5 6/5")
    assert out.count("without pictures") == 1
    assert "Black plays" in out


@pytest.mark.parametrize(
    ("answers", "token"), [([""], ""), (["oops", ' "abc.de-f.g_h" '], "abc.de-f.g_h")]
)
def test_the_first_run_on_a_terminal_offers_to_take_a_token(home, monkeypatch, answers, token):
    started = []
    for stream in ("stdin", "stdout"):
        terminal = io.StringIO()
        terminal.isatty = lambda: True
        monkeypatch.setattr(sys, stream, terminal)
    monkeypatch.setattr(first_run, "getpass", lambda _: answers.pop(0))
    for command in ("run", "play"):
        monkeypatch.setattr(f"bot.cli.{command}.run", lambda _, c=command: started.append(c) or 0)
    assert main([]) == 0
    assert (started, load_settings().token) == (["run" if token else "play"], token)
    assert "abc" not in sys.stdout.getvalue()
    assert [file.name for file in home.iterdir()] == ([".env"] if token else [])
