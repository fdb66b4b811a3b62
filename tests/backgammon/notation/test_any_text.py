"""Whatever they are given, the readers of plays answer with a result or a refusal."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.backgammon.notation import read_id, read_play, suggest
from bot.backgammon.notation.moves import read_unaddressed
from bot.backgammon.notation.moves.spelling import normalize
from bot.backgammon.rules import Ambiguous, Color, Illegal, Malformed, Play, play_out
from tests.backgammon.notation.samples import PLAYS

REFUSALS = (Malformed, Illegal, Ambiguous)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)

GAMES = [read_id(case["xgid"]).game for case in PLAYS]

WORDS = [*map(str, range(27)), *"///   *-:()x,²½\\", "bar", "off", "(2)", "white", "to"]
pieces = st.sampled_from(WORDS) | st.text(max_size=2)
any_text = st.text(st.characters(exclude_categories=()), max_size=30)
moves = any_text | st.lists(pieces, max_size=14).map("".join)


@st.composite
def damaged(draw, originals, inserts):
    text = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(inserts) + text[at + draw(st.sampled_from([0, 1, 1, 2, 40])) :]
    return text


@st.composite
def turns(draw):
    """A turn, with text that is either anything at all or nearly one of its plays."""
    at = draw(st.integers(0, len(PLAYS) - 1))
    return GAMES[at], draw(moves | damaged([*PLAYS[at]["plays"], ""], pieces))


@settings(seeded, max_examples=600)
@given(turns(), st.sampled_from(Color))
@pytest.mark.long
def test_any_text_is_a_legal_play_or_a_refusal(turn, color):
    game, text = turn
    try:
        play = read_play(text, game.position, game.dice, color)
    except REFUSALS as refusal:
        outside_backticks = str(refusal).split("`")[::2]
        assert "*" not in "".join(outside_backticks)
    else:
        assert play_out(game.position, game.dice, play.steps) == play.result


@seeded
@given(turns(), st.sampled_from(Color))
def test_any_text_gets_only_different_legal_suggestions(turn, color):
    game, text = turn
    choices = suggest(text, game.position, game.dice, color)
    results = {read_play(choice, game.position, game.dice, color).result for choice in choices}
    assert len(results) == len(choices) <= 25
    with suppress(*REFUSALS):
        if isinstance(read_unaddressed(text, game.position, game.dice, color), Play):
            assert "/" in normalize(text)
