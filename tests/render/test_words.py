from dataclasses import replace

import pytest

from bot.backgammon.rules import (
    Color,
    Cube,
    Drop,
    Forfeit,
    Format,
    Match,
    Phase,
    Resign,
    Step,
    Stop,
    Terms,
    Win,
    apply,
)
from bot.render import Scene, alt_text, board_text
from bot.runtime.i18n import languages, speaking
from tests.render.scenes import match

BLACK, WHITE = Color
SESSION = Terms(format=Format.SESSION, length=0, jacoby=True, beavers=True)


def test_the_text_board():
    state = match({25: 1, 13: 7, 6: 2}, dice=(1, 4), cube=Cube(2, WHITE), score=(3, 1))
    assert board_text(Scene(state, names=("```", "@everyone"))).splitlines() == [
        "O White  score 1  pips 167",
        "13 14 15 16 17 18 | 19 20 21 22 23 24",
        "------------------+------------------",
        " X  .  .  .  O  . |  O  .  .  .  .  .",
        " X           O    |  O",
        " X           O    |  O",
        " X                |  O",
        " 7                |  O",
        "                  |",
        " O                |",
        " O                |",
        " O                |",
        " O                |  X              O",
        " O  .  .  .  .  . |  X  .  .  .  .  O",
        "------------------+------------------",
        "12 11 10  9  8  7 |  6  5  4  3  2  1",
        "X Black  score 3  pips 128",
        "  bar 1  off 5",
        "Match to 7. Cube 2, owned by White.",
        "Black to play 4-1.",
    ]


def test_the_text_board_has_whites_home_on_the_left():
    assert " 1  2  3  4  5  6 |  7" in board_text(Scene(match(turn=WHITE)))


def test_alt_text_gives_everything_in_the_viewers_numbering():
    state = match({25: 1, 6: 4}, {5: 1, 13: 14}, dice=(2, 6), score=(2, 6), crawford=True)
    scene = Scene(state, ("Ann", "Bo\n"), last_play=(WHITE, (Step(8, 5, 3, hit=True),)))
    assert alt_text(scene) == (
        "Black to play 6-2. Points are numbered for Black, who moves from 24 to 1. "
        "Black (Ann) has 1 on the bar, 4 on 6, 10 off; 49 pips. "
        "White (Bo) has 1 on 20, 14 on 12; 187 pips. White last moved 17 to 20 hitting. "
        "No cube. Match to 7, Crawford. Score: Black 2, White 6."
    )


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (Scene(Match.start(Terms())), "Waiting for the opening roll."),
        (Scene(match()), "Black to roll or double."),
        (Scene(match(cube=Cube(2, WHITE))), "Black to roll."),
        (Scene(match(), last_play=(WHITE, ())), "White could not move."),
        (Scene(match(dice=(2, 2)), draft=(Step(6, 4, 2),)), "dice left: 2, 2, 2."),
        (Scene(match(phase=Phase.DOUBLED, cube=Cube(2, BLACK))), "Cube offered at 4."),
        (Scene(match(phase=Phase.DOUBLED, terms=SESSION)), "Take, drop or beaver?"),
        (Scene(match(resignation=Resign(BLACK, Win.GAMMON))), "2 points. White to accept"),
        (Scene(apply(match(phase=Phase.DOUBLED), Drop())), "game. Double dropped, 1 point."),
        (Scene(apply(match(), Forfeit(BLACK, on_time=True))), "wins the match. Out of time"),
        (Scene(apply(match(terms=SESSION), Stop(None, at_once=True))), "Session over. Level."),
    ],
)
def test_both_texts_say_what_the_game_waits_for(scene, words):
    assert words in alt_text(scene)
    if not scene.last_play:
        assert words in " ".join(board_text(scene).split())


@pytest.mark.parametrize("language", languages())
def test_the_longest_texts_fit_discords_limits(language):
    mine = dict.fromkeys([25, *range(13, 25)], 1)
    state = match(mine, mine, (1, 1), SESSION, (9999, 9999), resignation=Resign(WHITE, Win.GAMMON))
    steps = tuple(Step(point, point - 1, 1, hit=True) for point in (24, 22, 20, 18))
    scene = Scene(replace(state, stopping=True), ("😀" * 99,) * 2, last_play=(BLACK, steps))
    with speaking(language):
        alt, board = alt_text(scene), board_text(scene)
    assert len(alt.encode("utf-16-le")) // 2 <= 1024
    assert alt.count("😀") == 64, "both players' checkers must be in it"
    assert len(board) < 1000
    assert max(map(len, board.splitlines())) <= 37
