"""GNU Backgammon's and eXtreme Gammon's own files."""

import gzip
import os
import tracemalloc
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.backgammon.notation.files import LARGEST_FILE, write_mat
from bot.backgammon.notation.files.limits import LARGEST_UNPACKED
from bot.backgammon.notation.ids import read_id
from bot.backgammon.rules import (
    Ambiguous,
    Cube,
    Dice,
    Illegal,
    Malformed,
    Match,
    Move,
    Roll,
    Step,
    Terms,
    events,
    replay,
)
from tests.backgammon.notation.files.native import as_sgf, as_xg, packed, xg_records
from tests.backgammon.notation.files.reading import SAMPLES, read, sample, story, turns
from tests.backgammon.rules.chance import IN_OTHER_PROGRAMS, random_match
from tests.backgammon.rules.situations import money

SGF = sample("match.sgf")
SHORT = Terms(length=2), random_match(3, Terms(length=2), quitting=0.05)[1][:40]
RECORDS = xg_records(Match.start(SHORT[0]), SHORT[1])
MAKES_THE_FIVE_POINT = (Step(8, 5, 3), Step(6, 5, 1))
TWINS = os.environ.get("MATCH_TWINS")
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)


@pytest.mark.parametrize("seed", range(8))
def test_any_match_reads_the_same_in_every_format(seed):
    terms, actions = random_match(seed, quitting=0, variants=IN_OTHER_PROGRAMS)
    actions = actions[:250]
    mat = read(write_mat(terms, ("Ann", "Bo"), actions))
    assert story(read(as_sgf(terms, actions))) == story(mat)
    assert story(read(as_xg(terms, actions))) == story(mat)


@pytest.mark.skipif(not TWINS, reason="MATCH_TWINS names no folder of .xg files with their twins")
def test_real_xg_files_agree_with_their_twins():
    pairs = [(path, path.with_suffix(".mat")) for path in Path(TWINS).glob("*.xg")]
    pairs = [pair for pair in pairs if pair[1].exists()]
    assert pairs
    for xg, mat in pairs:
        # A transcript may spell the names another way.
        assert story(read(xg.read_bytes()))[1:] == story(read(mat.read_bytes()))[1:], xg.name


def test_an_xg_game_may_start_from_a_position_with_its_cube():
    terms, actions = random_match(1, Terms(length=25), quitting=0)
    log = list(events(Match.start(terms), actions[:400]))
    at = next(at for at, event in enumerate(log) if event.before.game.cube.value > 1)
    start, rest = replace(log[at].before, results=()), actions[at : at + 6]
    assert turns(read(packed(xg_records(start, rest))).games) == turns([(start, rest)])


def test_an_automatic_double_starts_the_cube_at_2():
    records = xg_records(Match.start(money()), [Roll(Dice(3, 1)), Move(MAKES_THE_FIVE_POINT)])
    doubled = records[: 2560 + 64] + b"\1" + records[2560 + 65 :]
    sgf = "(;GM[6]MI[length:0]CV[2];W[31hefe])"
    for data in (packed(doubled), sgf):
        assert read(data).end.game.cube == Cube(2)


def test_a_file_of_one_position_is_answered_with_its_id():
    terms, actions = random_match(1, Terms(length=5), quitting=0)
    start = replay(Match.start(terms), actions[:10])
    records = xg_records(start, actions[10:12])[: 3 * 2560]
    with pytest.raises(Malformed, match="one position") as refusal:
        read(packed(records))
    assert read_id(str(refusal.value)).game.position == start.game.position


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (";W[drop]", ";W[drop]C[a \\] and ;B[take\\] (in a comment)]"),
        (";B[double]\n;W[drop]", "(;B[double]\n;W[drop])(;B[42qusu](;W[double])(;W[61mghg]))"),
        (";W[61mghg]", ";PL[W]DI[61]\n;W[61mghg]A[0][mghg E 0.5]LU[0.1]"),
        ("\n;", " ;\t"),
    ],
)
def test_comments_variations_and_analysis_change_nothing(old, new):
    assert old in SGF
    assert read(SGF.replace(old, new)) == read(SGF)


def test_names_are_unescaped_and_made_safe_to_show():
    assert read(SGF.replace("PW[Ann]", "PW[Zoë\\]\n\x1b B]")).names == ("Zoë] B", "Bo")


def test_an_illegal_play_is_placed_by_its_move():
    with pytest.raises(Illegal, match="Game 2, move 3: `13/8` moves 5"):
        read(SGF.replace("61mghg", "61mhhg"))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (SGF[:-20], "damaged"),
        (SGF + ")", "damaged"),
        (SGF.replace("61mghg", "61mgh"), "damaged"),
        (SGF.replace(";W[61", ";AE[f];W[61"), "damaged"),
        (SGF.replace("GM[6]", "GM[1]"), "not a backgammon game"),
        (SGF.replace("RU[Crawford]", "RU[Hypergammon2]"), "three-checker"),
        (SGF + SGF.replace("length:5", "length:7"), "more than one match"),
        ("(;GM[6])" * 1001, "too many games. I can read up to 1,000"),
        ("(" + ";" * 60_000, "too many turns. I can read up to 50,000"),
        (SGF.ljust(LARGEST_FILE + 1), "up to 5 MB"),
        (b"RGMH", "damaged"),
        (packed(RECORDS)[:-100], "damaged"),
        (packed(RECORDS[:-1]), "damaged"),
        (packed(RECORDS[2560:]), "damaged"),
        (packed(RECORDS[:96] + b"\3" + RECORDS[97:]), "three-checker"),
        (b'{"format":"BGF","version":"1.0"}\n' + gzip.compress(b":)\n"), "BGBlitz.*export"),
        (gzip.compress(SGF.encode()), "Unpack"),
        (b"%PDF-1.7\n", "export the match"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 25 else "",
)
def test_what_cannot_be_read_gets_a_sentence(data, words):
    with pytest.raises(Malformed, match=words):
        read(data)


def test_unpacking_stops_at_the_limit():
    data = packed(bytes(4 * LARGEST_UNPACKED))
    tracemalloc.start()
    try:
        with pytest.raises(Malformed, match="up to 20 MB"):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 2.5 * LARGEST_UNPACKED
    finally:
        tracemalloc.stop()


def check_sound(data, for_review):
    try:
        transcript = read(data, for_review=for_review)
    except (Malformed, Illegal, Ambiguous) as refusal:
        assert str(refusal).endswith((".", "?", "`"))
        return
    for game in transcript.games:
        sides = replay(*game).game.position
        assert all(sum(side) == transcript.terms.variant.checkers for side in sides)


TEXTS = [path.read_text() for path in sorted(SAMPLES.iterdir())] + [
    SGF.replace(";W[61mghg]", ";CP[b];CV[2];PL[W]AE[a:y]AW[m][h][y]AB[q][s];DI[61];W[61ysmg]")
]
PIECES = ["Wins 2 point", "Doubles", "Takes", "Resign", "00:", "0/0", "Illegal play", "[double]"]


@seeded
@given(st.data(), st.sampled_from(TEXTS), st.booleans())
def test_any_damaged_text_is_a_match_that_replays_or_a_refusal(data, text, for_review):
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.sampled_from([0, 1, 1, 30]))
        piece = data.draw(
            st.sampled_from([*PIECES, *"0169ayzBW/;()[]\\\n\t "]) | st.text(max_size=2)
        )
        text = text[:at] + piece + text[at + cut :]
    check_sound(text, for_review)


@seeded
@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(8, 140), st.integers(0, 255)), max_size=3),
    st.booleans(),
)
def test_any_damaged_xg_is_a_match_that_replays_or_a_refusal(changes, for_review):
    records = bytearray(RECORDS)
    for record, offset, byte in changes:
        records[(record * 2560 + offset) % len(records)] = byte
    check_sound(packed(bytes(records)), for_review)
