"""Every language that ships has its letters in the fonts, and room for its words."""

from dataclasses import replace

import pytest

from bot.backgammon.rules import (
    ROLLS,
    VARIANTS,
    Color,
    Ending,
    Format,
    GameResult,
    Phase,
    Resign,
    Stop,
    Terms,
    Win,
    apply,
)
from bot.render import Scene, board_png, chances_chart, dice_chart, pr_chart, rating_chart
from bot.render.board import canvas, sprites
from bot.render.drawing import fonts, lettering, sketch
from bot.runtime.i18n import languages, speaking
from tests.render.scenes import match

SESSION = Terms(format=Format.SESSION, length=0, jacoby=True, beavers=True)
ALPHABETS = {
    "de": "ÄÖÜäöüß„“",
    "fr": "àâæçéèêëîïôœùûüÿÀÉŒ«»’\u00a0\u202f",
    "es": "áéíñóúü¿¡",
    "el": "ΆΈΉΊΌΎΏάέήίόύώϊϋΐΰςαβγδεζηθικλμνξοπρστυφχψω",
    "tr": "çğıİöşüÇĞÖŞÜâ",
    "ja": "黒白勝試合点投了ダブルギャモンーっ、。？！（）：・",
}


def wordy_matches():
    """Between them, they bring out every phrase of `captions` at its longest."""
    yield from (match(), match(dice=(6, 5), crawford=True))
    for variant in VARIANTS.values():
        for terms in (Terms(length=25), SESSION, replace(SESSION, format=Format.SINGLE)):
            yield match({6: 1}, {6: 1}, terms=replace(terms, variant=variant))
    yield replace(match(terms=SESSION), stopping=True)
    for color in Color:
        yield from (match(phase=Phase.DOUBLED, turn=color, terms=t) for t in (Terms(), SESSION))
        yield from (match(resignation=Resign(color, win)) for win in Win)
        won = GameResult(color, 16, Win.SINGLE, Ending.BORNE_OFF)
        over = match(phase=Phase.OVER, result=won, score=(25, 24))
        yield replace(over, over=True, winner=color, results=(won, won))
        for ending in Ending:
            yield match(phase=Phase.OVER, result=replace(won, ending=ending))
    for score in ((0, 0), (1, 0), (0, 1)):
        yield apply(match(terms=SESSION, score=score), Stop(None, at_once=True))


@pytest.fixture
def lettered(monkeypatch):
    """Each text drawn from now on, and whether it was ever cut short."""
    texts = {}

    def line(text, *size_and_room):
        drawn = lettering.line(text, *size_and_room)
        texts[text] = texts.get(text) or drawn.cut_short
        return drawn

    monkeypatch.setattr(sketch, "line", line)
    monkeypatch.setattr(canvas, "line", line)
    caches = canvas._name, canvas._figure, canvas._compressed
    for cache in (*caches, sprites._small_tile, sprites._large_tile):
        cache.cache_clear()
    return texts


@pytest.mark.parametrize("language", languages())
def test_no_word_in_a_picture_is_cut_short_or_lacks_a_letter(language, lettered):
    with speaking(language):
        for state in wordy_matches():
            board_png(Scene(state, guide=True))
        rating_chart([1500] * 101)
        pr_chart([12.5])
        dice_chart(dict.fromkeys(ROLLS, 500))
        chances_chart([0.5], [0], ("", ""), "")
    assert len(lettered) > 60
    assert [text for text, cut_short in lettered.items() if cut_short] == []
    assert [letter for letter in set("".join(lettered)) if not fonts.face_for(letter)] == []


def test_a_line_says_when_it_had_to_be_cut():
    fits, smaller, cut = (lettering.line("Black wins", 30, room) for room in (200, 130, 100))
    assert fits.size[0] > 130 >= smaller.size[0]
    assert [fits.cut_short, smaller.cut_short, cut.cut_short] == [False, False, True]


@pytest.mark.parametrize("alphabet", ALPHABETS.values(), ids=ALPHABETS)
def test_the_fonts_have_the_alphabet(alphabet):
    assert [letter for letter in alphabet if not fonts.face_for(letter)] == []
