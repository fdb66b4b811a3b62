"""Agreement with GNU Backgammon's lists of plays, and with the typed examples."""

import pytest

from bot.backgammon.notation import read_id, read_play, write_board, write_play, write_steps
from bot.backgammon.rules import BAR, Color, Refusal, legal_plays, play_out
from tests.backgammon.notation.samples import PLAYS, SHARED, TYPED, load, needs_shared


def check_plays(case):
    game = read_id(case["xgid"]).game
    turn = (game.position, game.dice)
    plays = {write_board(play.result, game.turn): play for play in legal_plays(*turn)}
    assert sorted(plays) == sorted(case["plays"].values()), case["xgid"]
    for theirs, board in case["plays"].items():
        ours = write_play(*turn, plays[board].steps)
        assert len(ours) <= len(theirs), (case["xgid"], theirs)
        for text in {ours, theirs}:
            play = read_play(text, *turn, game.turn)
            assert play.result == plays[board].result, (case["xgid"], text)


def test_the_sample_plays_are_listed_and_read_back_in_both_spellings():
    for case in PLAYS:
        check_plays(case)


@needs_shared
@pytest.mark.long
def test_all_the_reference_plays_are_listed_and_read_back_in_both_spellings():
    for case in load(SHARED / "cases" / "plays.jsonl"):
        check_plays(case)


def test_a_play_spelt_out_backwards_or_without_slashes_is_the_same_play():
    for case in PLAYS:
        game = read_id(case["xgid"]).game
        turn = (game.position, game.dice)
        for steps, result in legal_plays(*turn):
            pairs = " ".join(f"{step.source} {step.target}" for step in steps)
            for text in (write_steps(steps[::-1]), pairs):
                play = read_play(text, *turn, game.turn)
                assert play.result == result == play_out(*turn, play.steps), (case["xgid"], text)


def test_white_may_climb_the_board_in_any_play_that_shows_its_direction():
    for case in PLAYS:
        game = read_id(case["xgid"]).game
        for steps, result in legal_plays(game.position, game.dice):
            text = " ".join(f"{BAR - step.source}/{BAR - step.target}" for step in steps)
            assert read_play(text, game.position, game.dice, Color.WHITE).result == result


@pytest.mark.parametrize("case", TYPED, ids=lambda case: case["typed"])
def test_typed_examples(case):
    game = read_id(case["xgid"]).game
    try:
        play = read_play(case["typed"], game.position, game.dice, game.turn)
        outcome = write_board(play.result, game.turn)
    except Refusal as refusal:
        outcome = refusal.kind
    assert outcome == case.get("board", case.get("error"))
