"""Set-ups, endings and faults as real programs and real boards leave them."""

from dataclasses import replace

import pytest

from bot.backgammon.notation.files import MOST_GAMES, read_match, write_mat
from bot.backgammon.notation.ids import read_id, write_gnubg_id
from bot.backgammon.rules import (
    NACKGAMMON,
    Cube,
    Dice,
    Ending,
    Illegal,
    Malformed,
    Match,
    Phase,
    Resign,
    Roll,
    Win,
    events,
    replay,
)
from tests.backgammon.notation.files.reading import SAMPLES, read, results, sample, story, turns
from tests.backgammon.rules.chance import random_match
from tests.backgammon.rules.situations import BLACK, WHITE

AS_SAVED = SAMPLES.with_name("as_saved")
SET_POSITION = "; Set Pos=-b----E-C---dE--ac-e----B-/0"


def changed(name, old, new):
    assert old in sample(name)
    return sample(name).replace(old, new)


@pytest.mark.parametrize(
    ("name", "score", "ending"),
    [
        ("set-position.mat", (1, 0), Ending.RESIGNED),
        ("set-position-cube.mat", (0, 2), Ending.RESIGNED),
        ("half-play.mat", (0, 2), Ending.RESIGNED),
        ("no-dice.txt", (1, 0), Ending.RESIGNED),
        ("resign-word.mat", (0, 1), Ending.RESIGNED),
        ("nackgammon-marker.mat", (1, 0), Ending.DROPPED),
        ("wins-beside-bear-off.mat", (1, 0), Ending.BORNE_OFF),
        ("unused-die.mat", (0, 1), Ending.BORNE_OFF),
        ("excerpt.mat", (2, 4), Ending.DROPPED),
        ("match.sgf", (4, 1), Ending.DROPPED),
    ],
)
def test_each_sample_has_the_score_that_gnubg_gives_it(name, score, ending):
    transcript = read(sample(name))
    assert (transcript.end.score, transcript.finished[0].result.ending) == (score, ending)
    assert transcript.left_out == ()


def test_a_set_position_is_where_the_game_starts():
    (game,) = read(sample("set-position.mat")).games
    assert write_gnubg_id(game.start).startswith("4HPhATDgc/ABMA")


@pytest.mark.parametrize(("field", "owner"), [("/1", WHITE), ("/-1", BLACK)])
def test_a_set_position_brings_its_cube(field, owner):
    transcript = read(changed("set-position-cube.mat", "-/1", f"-{field}"))
    assert transcript.games[0].start.game.cube == Cube(2, owner)
    assert transcript.finished[0].result.win is Win.SINGLE


def test_a_set_position_may_stand_above_the_players():
    moved = changed("set-position.mat", f"{SET_POSITION}\n", "")
    assert read(moved.replace("Game 1\n", f"Game 1\n{SET_POSITION}\n")) == read(
        sample("set-position.mat")
    )


def test_a_position_set_in_the_middle_of_a_game_is_honoured():
    text = changed("match.mat", "  2) 61: 13/7 8/7", f"{SET_POSITION}\n  2) 53: 24/16*")
    text = text.replace("53: 8/3 6/3", "53: 25/20 6/3").replace("62: 24/18 13/11", "")
    transcript = read(text)
    assert (transcript.numbers, transcript.end.score) == ((1, 2, 2), (4, 1))
    assert transcript.games[2].start.game.moves == 2


@pytest.mark.parametrize(
    "line",
    [
        SET_POSITION[:-5],
        SET_POSITION[:-2],
        SET_POSITION[2:],
        SET_POSITION.replace("E", "F"),
        SET_POSITION.replace("/0", "/11"),
        "; Set Pos=-------------------eee----/0",
        "; Set Cube=2",
        "# set dice 31",
        '; [XGID "-b----E-C---dE--ac-e----B-:0:0:1:00:0:0:0:7:10"]',
        "XGID=-b----E-C---dE--ac-e----B-:0:0:1:00:0:0:0:7:10",
        "Automatic double",
        "Bo doubles",
        "Ann 31: 8-5 6-5",
        "." * 700 + " 31: 8/5 6/5",
    ],
    ids=lambda line: line[:45],
)
@pytest.mark.parametrize("place", [SET_POSITION, " Game 1"])
def test_a_line_that_changes_the_game_is_never_skipped(line, place):
    text = sample("set-position.mat").replace(place, f"{line}\n{place}")
    with pytest.raises(Malformed, match=r"row 1|Line 3|Line 5"):
        read(text)


def test_a_comment_is_still_a_comment():
    text = changed("set-position.mat", SET_POSITION, f"; Set up by Bo\n{SET_POSITION}\n; 8/5?")
    assert read(text) == read(sample("set-position.mat"))


@pytest.mark.parametrize("seed", range(8))
def test_a_match_begun_from_any_position_reads_back(seed):
    terms, actions = random_match(seed)
    log = list(events(Match.start(terms), actions))
    starts = [
        at
        for at, e in enumerate(log)
        if e.before.to_act is not None and not e.before.game.resignation
    ]
    doubled = [at for at in starts if log[at].before.game.phase is Phase.DOUBLED]
    for at in [*starts[len(starts) // 2 :][:2], *starts[-6:][:1], *doubled[:1]]:
        start, rest = replace(log[at].before, results=()), actions[at:]
        transcript = read(write_mat(start, ("Ann", "Bo"), rest))
        assert turns(transcript.games) == turns([(start, rest)])
        assert transcript.end.score == replay(start, rest).score
        assert transcript.games[0].start.game.crawford == start.game.crawford


@pytest.mark.parametrize("fields", ["0:0:1:00:4:2:0:5", "0:0:1:00:4:2:1:5", "1:0:1:00:0:0:0:0"])
def test_an_export_keeps_the_crawford_game_and_a_centred_cube(fields):
    start = read_id(f"XGID=-b----E-C---dE--ac-e----B-:{fields}:10")
    text = write_mat(start, ("Ann", "Bo"), [Roll(Dice(5, 3)), Resign(BLACK, Win.BACKGAMMON)])
    assert read(text).games[0].start == start


def test_dailygammons_marker_is_nackgammon_and_no_turn():
    for text in (
        sample("nackgammon-marker.mat"),
        changed("nackgammon-marker.mat", ";Bo;", ";Wins 1);"),
    ):
        transcript = read(text)
        assert transcript.games[0].start == Match.start(transcript.terms)
        assert transcript.terms.variant is NACKGAMMON


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("64: 24/18", "64: 24/17"),
        ("64: 24/18", "64: 7/1 7/1"),
        ("53: 8/3 6/3", "53: 8/3"),
        ("\n" + " " * 37 + "Wins 1 point\n\n Game 2", "\n Game 2"),
    ],
)
def test_only_a_resignation_excuses_half_a_play_and_only_a_legal_half(old, new):
    with pytest.raises(Illegal, match="Game 1, row"):
        read(changed("half-play.mat", old, new))


def test_part_of_a_double_may_be_played_before_resigning():
    assert results(changed("half-play.mat", "64: 24/18", "22: 13/9 6/4"))[0] == (WHITE, 1)


@pytest.mark.parametrize(
    ("ending", "points"),
    [
        ("Resign gammon", 2),
        ("Resigns backgammon", 3),
        ("Resign normal                  Accepts", 1),
        ("Resign normal                  Rejects\n  4)  Resign gammon      Wins 2 points", 2),
    ],
)
def test_a_resignation_in_words(ending, points):
    text = sample("resign-word.mat").partition("Resign normal")[0] + ending
    assert results(text) == [(WHITE, points)]


def test_a_win_on_its_own_line_must_still_be_the_winners():
    with pytest.raises(Illegal, match="player who lost"):
        read(changed("wins-beside-bear-off.mat", "1/0        ", "1/0\n" + " " * 24))


def test_only_skipped_numbers_excuse_a_jump_in_the_score_and_never_a_fall():
    with pytest.raises(Illegal, match="starts at 2–3, but the score is 0–1"):
        read(changed("excerpt.mat", "Game 4", "Game 2"))
    with pytest.raises(Illegal, match="starts at 2–0, but the score is 0–1"):
        read(changed("excerpt.mat", "Bo : 3", "Bo : 0"))


def test_a_double_after_skipped_games_shows_that_the_crawford_game_was_among_them():
    assert not read(changed("excerpt.mat", "Ann : 2", "Ann : 8")).games[1].start.game.crawford


def test_an_illegal_play_that_stood_is_refused_unless_the_file_is_for_review():
    text = sample("illegal-play-stood.mat")
    with pytest.raises(Illegal, match="Game 2, row 3, left column") as refusal:
        read(text)
    transcript = read(text, for_review=True)
    assert list(map(str, transcript.left_out)) == [f"{refusal.value} That play is left out."]
    assert (transcript.numbers, transcript.end.score) == ((1, 2, 2, 3), (1, 2))
    mine = transcript.games[2].start.game.seen_by(BLACK).mine
    assert (mine[23], mine[9]) == (1, 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("13/9 24/23", "14/9 24/23"),
        ("13/9 24/23", "Illegal play"),
        ("13/9 24/23", "???"),
        ("21: 13/11 24/23", "21: 12/10 12/11"),
        ("Drops\n      Wins 1", "Drops\n      Wins 2"),
    ],
)
def test_where_the_board_is_in_doubt_the_rest_of_the_game_is_left_out(old, new):
    transcript = read(changed("illegal-play-stood.mat", old, new), for_review=True)
    (note,) = map(str, transcript.left_out)
    assert note.startswith("Game 2, row 3, left") and "rest of that game" in note
    assert (transcript.numbers, transcript.end.score) == ((1, 2, 3), (1, 2))
    assert len(turns(transcript.games[1:2])) == 4


def session(games, rows="      Wins 1 point"):
    played = (f" Game {n + 1}\n A : {n}    B : 0\n{rows}\n" for n in range(games))
    return " 0 point match\n" + "".join(played)


def test_a_review_names_a_few_faults_and_counts_the_rest():
    text = session(5, "  1) 31: 8/2          42: 8/4 6/4\n      Wins 1 point")
    *named, rest = read(text, for_review=True).left_out
    assert (len(named), str(rest)) == (3, "2 more faults are left out.")


def test_a_long_session_holds_each_result_once():
    transcript = read(session(MOST_GAMES))
    assert transcript.end.score == (MOST_GAMES, 0) == (len(transcript.finished), 0)
    assert not any(game.start.results for game in transcript.games)
    with pytest.raises(Malformed, match="up to 1,000"):
        read(session(MOST_GAMES + 1))


def test_the_two_formats_tell_one_story():
    assert story(read(sample("match.sgf"))) == story(read(sample("match.mat")))


@pytest.mark.parametrize(
    ("name", "language", "players"),
    [
        ("names-1253.mat", "el", ("Νίκος", "Ελένη")),
        ("names-1254.mat", "tr", ("Çağla Işık", "Şükrü")),
        ("names-sjis.mat", "ja", ("山田太郎", "さくら")),
        ("declared-charset.sgf", "en", ("Νίκος", "Ελένη")),
    ],
)
def test_names_survive_the_encoding_of_their_own_windows(name, language, players):
    assert read_match((AS_SAVED / name).read_bytes(), language=language).names == players


@pytest.mark.parametrize(
    ("declared", "saved"),
    [
        ("Shift_JIS", "shift_jis"),
        ("Shift_JIS", "utf-8-sig"),
        ("cp0", "utf-8"),
        ("punycode", "utf-8"),
    ],
)
def test_an_sgf_file_is_read_in_the_charset_that_it_names(declared, saved):
    # In Shift-JIS both names end in the byte for a backslash.
    text = f"(;GM[6]CA[{declared}]MI[length:3]PW[能]PB[表];W[31hefe])"
    assert read(text.encode(saved)).names == ("能", "表")


@pytest.mark.parametrize("junk", ["(;)", "A[]", "MI" + "[a]" * 30])
def test_an_sgf_file_with_more_parts_than_any_match_is_refused(junk, monkeypatch):
    monkeypatch.setattr("bot.backgammon.notation.files.sgf._MOST_PARTS", 100)
    assert read(f"(;GM[6];W[31hefe];C[]{junk * 2})").games
    with pytest.raises(Malformed, match="damaged"):
        read(f"(;GM[6];W[31hefe];C[]{junk * 100})")


def test_galaxys_undoubled_gammon_is_a_single_game_under_the_jacoby_rule():
    text = (AS_SAVED / "galaxy-jacoby.txt").read_text()
    end = read(text).end
    assert (end.score, end.over, end.terms.jacoby) == ((1, 0), True, True)
    assert read(text.replace("Wins 1 point", "Wins 2 points")).terms.length == 16
    for other in (text.replace("16 point", "15 point"), text.replace("BackgammonGalaxy", "Club")):
        with pytest.raises(Illegal, match="is worth 2"):
            read(other)


def test_a_long_name_may_leave_no_space_before_the_second():
    long_name = "Maximiliana von Hohenzollern"
    text = f" 5 point match\n\n Game 1\n {long_name} : 0Bob : 0\n  1) 31: 8/5 6/5\n"
    assert read_match(text.encode()).names == (long_name, "Bob")
