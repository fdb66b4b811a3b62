"""Ranking lists and results, as spreadsheets save them."""

from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.backgammon.rules import BACKGAMMON, Refusal
from bot.features.club.model.sheet import MOST_NAMES, MOST_ROWS, Assumptions, BadRows, read_sheet
from bot.runtime.spreadsheet import to_csv

ASSUMED = Assumptions(BACKGAMMON, datetime(2025, 1, 1, tzinfo=UTC))
RESULTS = "date,player,opponent,score\n"


def results(text, **assumed):
    found = read_sheet(text, ASSUMED._replace(**assumed)).results
    return [(f"{each.played_at:%F}", *each.names, *each.score) for each in found]


@pytest.mark.parametrize(
    "text",
    [
        "name,rating,experience\nAnn Lee,1642.5,1200",
        'Club, 2024,\n,,\nRank,Name,Rating,Exp.\r\n1, Ann  Lee ,"1,642.50","1,200",,\r\n,,\r\n',
        "sep=;\nName;Vorname;Wertung;Erfahrung\nLee;Ann;1.642,5;1.200",
        "Nom;Cote;Expérience\rAnn Lee;1\u202f642,5;1\xa0200,00",
        "Nombre\tApellidos\tElo\tExperiencia\nAnn\tLee\t1642,500\t1200",
        "ΟΝΟΜΑ;Βαθμολογία;Εμπειρία\nAnn Lee;1642,5;1200",
        "Name,Nickname,Rating,Experience,Played\nAnn Lee,annie,1642.5,1200,31",
        "name,rating,exp\n\u200bAnn Lee,1.6425E+03,1.2E+03",
        "İsim;Reyting;Deneyim\nAnn Lee;1642,5;1200",
        "氏名,レーティング,経験値\nAnn Lee,１６４２．５,１２００",
    ],
)
def test_a_ranking_list_is_read_in_any_usual_form(text):
    ((_, names, _, rating),) = read_sheet(text, ASSUMED).ratings
    assert (names, rating) == (("Ann Lee",), (1642.5, 1200))


@pytest.mark.parametrize(
    "text",
    [
        RESULTS + "2024-03-31,Ann,Bo,7-3",
        RESULTS + "3/31/24 7:30 PM,Bo,Ann,3 – 7",
        RESULTS + '"March 31, 2024",Ann,Bo,7:3',
        RESULTS + "45382,Ann,Bo,7-3",
        RESULTS + "2024-03-31T19:30:00Z,Ann,Bo,7-3",
        "Datum;Spieler 1;Spieler 2;Punkte 1;Punkte 2;Länge\n31. März 2024;Bo;Ann;3;9;7",
        "Date;Joueur A;Score;Joueur B;Score;Vainqueur\n31/03/2024;Bo;3;Ann;7,00;Ann",
        "日付,勝者,敗者,スコア\n2024年3月31日,Ann,Bo,７ー３",
        "date,loser,loser_score,winner,winner_score\n31-Mar-24,Bo,3,Ann,7",
    ],
)
def test_results_are_read_in_any_usual_form(text):
    assert results(text) == [("2024-03-31", "Ann", "Bo", 7, 3)]


def test_accents_saved_apart_from_their_letters_are_joined():
    assert read_sheet("name,rating\nJose\u0301,1500", ASSUMED).names == {"jose": "José"}


def test_a_file_with_the_newest_first_is_turned_round():
    rows = "2024-02-02,A,B,3-0\n2024-02-02,A,B,2-0\n2024-02-01,A,B,1-0"
    assert [row[3] for row in results(RESULTS + rows)] == [1, 2, 3]


def test_the_order_of_day_and_month_is_never_guessed():
    text = RESULTS + "01/02/2024,Ann,Bo,7-3\n"
    with pytest.raises(BadRows) as refusal:
        results(text)
    assert "Row 2: Is `01/02/2024` day first" in refusal.value.lines()[0]
    assert results(text, month_first=True)[0][0] == "2024-01-02"
    assert results(text + "13/02/2024,Ann,Bo,7-3")[0][0] == "2024-02-01"
    assert results(text + "02/13/2024,Ann,Bo,7-3")[0][0] == "2024-01-02"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,rating\n\nAnn,high", "`high` is not a rating"),
        ("name,rating\n\nAnn,", "rating is missing"),
        (RESULTS + "\n2024-02-01,Ann,Bo,", "score is missing"),
        ("name,rating\n\nAnn,1642,5", "more cells"),
        ("name,rating\n\n,1500", "name is missing"),
        ('name,rating,note\n\nAnn,1500,"oh\nBo,1400,', "quotation mark"),
        ("name,rating,exp\n\nAnn,1500,1.5", "not a whole number"),
        ("name,rating,variant\n\nAnn,1500,chess", "not a variant"),
        (RESULTS + "\n2024-02-30,Ann,Bo,7-3", "not a date"),
        (RESULTS + "\n2026-02-01,Ann,Bo,7-3", "future"),
        (RESULTS + "\n2024-02-01,Ann,Bo,3-3", "cannot be equal"),
        (RESULTS + "\n2024-02-01,Ann,Bo,07-Mar", "into the date"),
        ("date,winner,loser,score\n\n2024-02-01,Ann,Bo,3-7", "`Ann` is named as the winner"),
        ("date,winner,loser,score,length\n\n2024-02-01,Ann,Bo,5-3,7", "match to 7"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(text, cause):
    with pytest.raises(BadRows) as refusal:
        read_sheet(text, ASSUMED)
    (line,) = refusal.value.lines()
    assert line.startswith("Row 3: ") and cause in line


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "headings"),
        ("name,rating", "no rows"),
        ("name,Rating 2023,Rating 2024\nAnn,1500,1600", "more than one column"),
        ("player,rating,opponent,score\nAnn,1500,Bo,7-3", "headings"),
        ("name,rating\n" + "Ann,1500\n" * (MOST_ROWS + 1), "10,000 rows"),
        ("name,rating\n" + "".join(f"P{n},1500\n" for n in range(MOST_NAMES + 1)), "500 names"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_cannot_be_used_says_why(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(text, ASSUMED)


def test_names_come_back_from_an_export_as_they_were():
    names = ["=1+1", "'t Hart", "007", "Mar 3", 'a;=b,"c"', "@all", "TRUE"]
    text = to_csv(("name", "rating"), [(name, 1500) for name in names]).decode("utf-8-sig")
    assert list(read_sheet(text, ASSUMED).names.values()) == names


@settings(derandomize=True, deadline=None, database=None)
@given(st.text("0123456789-/.:+ TZapm٣²\"'\0\n,", max_size=30), st.integers(0, 3))
def test_any_cell_is_read_or_refused(cell, column):
    cells = ["2024-03-31", "Ann", "Bo", "7-3"]
    cells[column] = cell
    try:
        assert results(RESULTS + ",".join(cells))
    except BadRows as refusal:
        assert refusal.lines()
