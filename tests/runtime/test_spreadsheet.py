import csv
import io

import pytest

from bot.runtime.spreadsheet import to_csv


def read(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("name", ["Ann", 'Bob "the Rock", Jr', "Ζωή 🎲", "山田", "a\nb", "Mark"])
def test_an_ordinary_name_comes_back_as_it_went(name):
    assert read(to_csv(["name", "points"], [[name, -3]])) == [["name", "points"], [name, "-3"]]


@pytest.mark.parametrize(
    "name", ["=1+1", "+x", "-x", "@x", " =x", "\tx", "＝x", "007", "1-2", "1e5", "TRUE", "May 5"]
)
def test_a_name_that_a_spreadsheet_would_work_out_is_marked_as_text(name):
    assert read(to_csv(["name"], [[name]]))[1] == [f"'{name}"]


def test_no_formula_appears_when_cells_are_split_at_semicolons():
    assert read(to_csv(["place", "name"], [[1, "x;=1+1"]]))[1] == ["1", "x;'=1+1"]


def test_excel_is_told_the_encoding():
    assert to_csv(["name"], []).startswith(b"\xef\xbb\xbf")
