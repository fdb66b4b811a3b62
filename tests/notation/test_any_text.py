"""Whatever they are given, the readers answer with a result or one of the three refusals."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.notation import (
    is_slash_notation,
    looks_like_move,
    read_id,
    read_mat,
    read_play,
    suggest,
    write_gnubg_id,
    write_mat,
    write_xgid,
)
from bot.rules import (
    VARIANTS,
    Ambiguous,
    Color,
    Illegal,
    Malformed,
    Match,
    events,
    play_out,
    replay,
)
from tests.notation.samples import PLAYS
from tests.rules.chance import random_match

REFUSALS = (Malformed, Illegal, Ambiguous)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)

GAMES = [read_id(case["xgid"]).game for case in PLAYS]
LOGS = [random_match(seed, quitting=0.05) for seed in range(12)]
FILES = [write_mat(terms, ("Ann", "Bo"), actions) for terms, actions in LOGS]
IDS = [
    write(event.after)
    for terms, actions in LOGS
    for event in events(Match.start(terms), actions)
    for write in (write_xgid, write_gnubg_id)
][::7]

WORDS = [*map(str, range(27)), *"///   *-:()x,²½\\", "bar", "off", "(2)", "white", "to"]
MAT_WORDS = ["Wins 2 point", "Doubles", "Takes", "Drops", "Beavers", "Resigns", "???", "\n", "\t"]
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
    assert is_slash_notation(text) or not looks_like_move(text)


@seeded
@given(any_text | damaged(IDS, pieces), st.sampled_from(list(VARIANTS.values())))
def test_any_text_is_a_sound_position_or_a_refusal(text, variant):
    with suppress(*REFUSALS):
        position = read_id(text, variant).game.position
        assert all(sum(side) == variant.checkers and min(side) >= 0 for side in position)


@seeded
@given(st.binary() | damaged(FILES, pieces | st.sampled_from(MAT_WORDS)).map(str.encode))
def test_any_file_is_a_match_that_replays_or_a_refusal(data):
    try:
        games = read_mat(data).games
    except REFUSALS:
        return
    ends = [replay(*game) for game in games]
    assert all(end.game.result for end in ends[:-1])
