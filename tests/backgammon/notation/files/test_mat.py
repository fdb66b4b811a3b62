import json
import re

import pytest

from bot.backgammon.notation.files import read_match, write_mat
from bot.backgammon.notation.files.limits import LARGEST_MAT
from bot.backgammon.rules import (
    OFF,
    Ambiguous,
    Double,
    Ending,
    Illegal,
    Malformed,
    Match,
    replay,
    split_games,
)
from tests.backgammon.notation.files.reading import results, turns
from tests.backgammon.notation.samples import SHARED, needs_shared
from tests.backgammon.rules.chance import random_match
from tests.backgammon.rules.situations import BLACK, WHITE, money

MATCH = """\
; [Player 1 "Bo"]
; [Player 2 "Zoë"]

 5 point match

 Game 1
 Zoë : 0                         Bo : 0
  1)                             31: 8/5 6/5
  2) 64: 24/18 18/14             62: 24/18 13/11*
  3)  Doubles => 2                Takes
  4) 66:                          Doubles => 4
  5)  Drops                       Wins 2 points

 Game 2
 Zoë : 0                         Bo : 2
  1) 65: 24/13                   21: ????
      Wins 1 point
"""


def test_the_left_column_is_black_whatever_the_tags_say():
    assert read_match(MATCH.encode()).names == ("Zoë", "Bo")
    assert results(MATCH) == [(WHITE, 2), (BLACK, 1)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends_change_nothing(encoding, line_end):
    assert read_match(MATCH.replace("\n", line_end).encode(encoding)) == read_match(MATCH.encode())


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("66:  ", "66: Cannot Move"),
        ("64: 24/18 18/14", "46: 24/14"),
        ("13/11*", "13/11"),
        ("18/14             62", "18/14 62"),
        ("Zoë : ", "Zoë,1770: "),
        ("21: ????", "21: ???"),
        ("21: ????", "21:"),
        ("21: ????", ""),
        ("21: ????", "Resigns"),
        ("21: ????", "Resigned Game"),
        ("21: ????", "Losses 1 point"),
        ("21: ????\n      Wins 1 point", "Losses 1 point"),
        ("21: ????\n      Wins", "21: ????  2)  Wins"),
        ("Drops                       Wins 2 points", "Drops"),
        ("Wins 2 points\n", "Wins 2 points\n; a comment\nPlayed 2024-08-10T10:32:11-05:00\n"),
        ("      Wins 1 point", "\x1b[32m      Wins 1 point\x1b[0m"),
        (" " * 8, "\t"),
    ],
)
def test_the_habits_of_other_programs_change_nothing(old, new):
    assert old in MATCH
    assert results(MATCH.replace(old, new)) == results(MATCH)


@pytest.mark.parametrize(
    ("row", "winner"),
    [("65:       Wins 1 point", BLACK), ("65: 24/13                   21:  Wins 1 point", WHITE)],
)
def test_a_win_beside_unplayed_dice_is_in_the_same_column(row, winner):
    assert results(MATCH.partition("65:")[0] + row)[-1] == (winner, 1)


def test_players_may_change_columns_between_games():
    second = " Game 2\n Bo : 2    Zoë : 0\n  1) 65: 24/13                   Wins 1 point\n"
    assert results(MATCH.partition(" Game 2")[0] + second) == results(MATCH)


def test_with_the_columns_lost_a_winner_is_deduced_or_asked_for_but_not_guessed():
    squeezed = re.sub(" +", " ", MATCH)
    assert results(squeezed) == results(MATCH)
    squeezed = squeezed.replace("????", "")
    assert results(squeezed + "Game 3\nZoë : 1 Bo : 2\n") == results(MATCH)
    with pytest.raises(Ambiguous, match=r"Game 2.*who won"):
        results(squeezed)


@pytest.mark.parametrize(
    ("wins", "points", "ending"),
    [
        ("Wins 4016 point", 3, Ending.RESIGNED),
        ("Wins 3 points and the match", 3, Ending.RESIGNED),
        ("Wins 1 point and the match", 3, Ending.FORFEITED),
    ],
)
def test_the_points_of_the_deciding_game_may_be_anything(wins, points, ending):
    text = MATCH.replace("21: ????\n      Wins 1 point", wins)
    end = replay(*read_match(text.encode()).games[-1])
    assert (end.winner, end.game.result.points, end.game.result.ending) == (WHITE, points, ending)


def test_a_file_may_start_in_the_middle_of_a_match():
    assert results(re.sub(r"(?s) Game 1.*(?= Game 2)", "", MATCH)) == [(BLACK, 1)]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("18/14", "18/13", "Game 1, row 2, left column: `18/13` moves 5 points"),
        ("24/18 13/11*", "24/18", "Game 1, row 2, right column: You still have a 2"),
        ("8/5 6/5", "17/20 19/20", "row 1.*backwards"),
        ("66:", "61:", "row 4.*61 can be played"),
        ("31: 8/5 6/5", "11: 6/5(4)", "row 1.*open with a double"),
        ("31: 8/5 6/5", "71: 8/1 6/5", "row 1.*1 to 6"),
        ("62: 24/18 13/11*", "", "row 3.*other player's turn"),
        ("=> 2", "=> 4", "row 3.*cube to 2, not 4"),
        ("Takes", "Beavers => 4", "row 3.*Beavers are not part"),
        ("5 point match", "2 point match", "row 4.*cannot double"),
        (" 5 point", '; [CubeLimit "2"]\n5 point', "row 4.*above 2"),
        ("Wins 2 points", "Wins 4 points", "row 5.*worth 2, but is scored as 4"),
        ("Drops                       Wins", "Drops\n      Wins", "row 5.*player who lost"),
        ("Wins 1 point", "Wins 4 points", "Game 2.*cannot be worth 4"),
        ("Bo : 2", "Bo : 3", "Game 2 starts at 0–3, but the score is 0–2"),
        ("  5)  Drops                       Wins 2 points", "", "Game 1 has no result"),
    ],
)
def test_what_breaks_a_rule_is_reported_with_its_place(old, new, words):
    assert old in MATCH
    with pytest.raises(Illegal, match=words):
        results(MATCH.replace(old, new))


def test_a_double_in_the_crawford_game_is_illegal_unless_the_rule_is_off():
    text = MATCH.replace("5 point match", "3 point match").replace(
        "21: ????\n      Wins 1 point", "21: 13/10\n  2)  Doubles => 2"
    )
    with pytest.raises(Illegal, match="Crawford"):
        results(text)
    assert read_match(f'; [Crawford "Off"]\n{text}'.encode()).games[1].actions[-1] == Double()


def has_gammon_that_jacoby_cancels(terms, actions):
    ends = [replay(*log).game for log in split_games(Match.start(terms), actions)]
    return any(
        end.result.points == 1 and not end.position.theirs[OFF]
        for end in ends
        if end.result and end.result.ending is Ending.BORNE_OFF
    )


def test_jacoby_is_deduced_from_the_scores_only_where_no_tag_states_it():
    terms, actions = next(
        log
        for log in (random_match(seed, money(jacoby=True), quitting=0) for seed in range(100))
        if has_gammon_that_jacoby_cancels(*log)
    )
    text = write_mat(terms, ("A", "B"), actions)
    assert read_match(text.replace('; [Jacoby "On"]', "").encode()).terms.jacoby
    with pytest.raises(Illegal, match="scored as 1"):
        results(text.replace('Jacoby "On"', 'Jacoby "Off"'))


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "I can read only"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "I can read only"),
        (b"7 point match\n", "I can read only"),
        (MATCH.encode() * 2, "more than one match"),
        (MATCH.encode().ljust(LARGEST_MAT + 1), "up to 1 MB"),
        (b'; [Variation "Plakoto"]\n' + MATCH.encode(), "not Backgammon"),
        (MATCH.replace("64:", "sixty-four").encode(), "Game 1, row 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_match_is_refused(data, words):
    with pytest.raises(Malformed, match=words):
        read_match(data)


@pytest.mark.parametrize("seed", range(40))
def test_what_is_written_reads_back_finished_or_not(seed):
    terms, actions = random_match(seed, quitting=0.02)
    for log in (actions, actions[: len(actions) // 2]):
        start = Match.start(terms)
        transcript = read_match(write_mat(terms, ("Ann", "Bo"), log).encode())
        assert (transcript.terms, transcript.names) == (terms, ("Ann", "Bo"))
        assert turns(transcript.games) == turns([(start, log)])
        assert tuple(game.result for game in transcript.finished) == replay(start, log).results


@pytest.mark.parametrize(
    ("names", "written"),
    [
        (('"]\n; [Crawford "Off', "a : 9   b"), ("Crawford Off", "a 9 b")),
        (("Game 2", "1 point match"), ("Game 2", "1 point match")),
        (("", "\u202e\x00"), ("Black", "White")),
        (("#Sam,1500", "; Wins 3 points"), ("Sam 1500", "Wins 3 points")),
        (("Sam", "sam"), ("Black Sam", "White Sam")),
        (("碁" * 32, "🎲 שלום"), ("碁" * 10, "🎲 שלום")),
    ],
)
def test_hostile_names_stay_names(names, written):
    terms, actions = random_match(2)
    transcript = read_match(write_mat(terms, names, actions).encode())
    assert (transcript.names, transcript.terms) == (written, terms)
    assert replay(*transcript.games[-1]).score == replay(Match.start(terms), actions).score


@needs_shared
@pytest.mark.long
def test_real_files_give_their_known_results():
    folder = SHARED / "matches"
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        data = (folder / name).read_bytes()
        if expected.get("illegal"):
            with pytest.raises(Illegal, match=r"Game \d+, row \d+"):
                read_match(data)
            continue
        transcript = read_match(data)
        games = [game.result for game in transcript.finished]
        assert transcript.terms.length == expected["length"], name
        assert [game.winner for game in games] == expected["winners"], name
        assert [game.points for game in games[:-1]] == expected["points_before_last_game"], name
