"""Reads a club's ranking list, or its past results, from a CSV file."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice
from typing import NamedTuple, TypeVar

from bot.backgammon.rules import LONGEST_MATCH, Refusal, Variant, variant_named
from bot.features.club.model import columns
from bot.features.club.model.cells import read_date, read_number
from bot.features.club.model.columns import Column, Header
from bot.matches.model.ratings import SETTLED, Rating
from bot.matches.model.real_board import read_score
from bot.matches.model.seats import guest_name
from bot.runtime.i18n import Message, _
from bot.runtime.spreadsheet import from_cell
from bot.runtime.values.names import fold

LARGEST_FILE = 2_000_000
MOST_ROWS = 10_000
MOST_NAMES = 500
"""Each new name is a question to Discord, which answers about a hundred a minute."""
TOO_LARGE = Message("That file is larger than 2 MB. Split it, and import each part.")
_LOWEST_RATING, _HIGHEST_RATING = 100, 4000
_MOST_EXPERIENCE = 1_000_000
_FIRST_YEAR = 1970
_ROWS_ABOVE_HEADER = 30
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF")
_END = "\x1a"
_OPEN_QUOTE = Message("A quotation mark is not closed.")

T = TypeVar("T")


class ListedRating(NamedTuple):
    row: int
    names: tuple[str]
    variant: Variant
    rating: Rating


class PastResult(NamedTuple):
    row: int
    names: tuple[str, str]
    """The winner first, as in the score."""
    variant: Variant
    score: tuple[int, int]
    played_at: datetime


class Sheet(NamedTuple):
    """What a file holds: either ratings or results, the oldest first."""

    ratings: Sequence[ListedRating] = ()
    results: Sequence[PastResult] = ()

    @property
    def rows(self) -> Sequence[ListedRating | PastResult]:
        return self.ratings or self.results

    @property
    def names(self) -> dict[str, str]:
        """Each name as it is first spelt, by its folded form."""
        spelt = dict.fromkeys(name for row in self.rows for name in row.names)
        names: dict[str, str] = {}
        for name in spelt:
            names.setdefault(fold(name), name)
        return names


class Assumptions(NamedTuple):
    """What a file may leave unsaid."""

    variant: Variant
    now: datetime
    """In the server's time zone, which is also that of the file's dates."""
    month_first: bool | None = None


class BadRows(Refusal):
    """The rows that stop an import, by the numbers that a spreadsheet shows."""

    def __init__(self, problems: Sequence[tuple[int, Refusal]]) -> None:
        super().__init__(Message("Nothing was imported. Correct these rows, and try again."))
        self.problems = problems

    def lines(self) -> list[str]:
        return [_("Row {row}: {problem}", row=row, problem=why) for row, why in self.problems]


class _Row(NamedTuple):
    number: int
    cells: list[str]

    def at(self, positions: Sequence[int]) -> list[str]:
        return [self.cells[at] if at < len(self.cells) else "" for at in positions]

    def first(self, positions: Sequence[int]) -> str:
        return "".join(self.at(positions[:1]))


def check_is_text(data: bytes) -> None:
    if len(data) > LARGEST_FILE:
        raise Refusal(TOO_LARGE)
    if data.startswith(_WORKBOOKS):
        raise Refusal(Message("That is not a CSV file. In your spreadsheet, choose Save as CSV."))


def read_sheet(text: str, assumed: Assumptions) -> Sheet:
    """Read a whole file. Raise `BadRows` if any row cannot be read, or else `Refusal`."""
    header, width, rows = _table(text)
    if columns.is_results(header):
        month_first = _has_months_first(rows, header[Column.DATE], assumed.month_first)
        results = _each(rows, width, lambda row: _result(row, header, assumed, month_first))
        if results[0].played_at > results[-1].played_at:
            results.reverse()  # so that the matches of one day also come oldest first
        sheet = Sheet(results=sorted(results, key=lambda result: result.played_at))
    elif len(header[Column.RATING]) > 1:
        raise Refusal(
            Message("That file has more than one column of ratings. Keep only the one you want.")
        )
    else:
        sheet = Sheet(ratings=_each(rows, width, lambda row: _rating(row, header, assumed)))
    if len(sheet.names) > MOST_NAMES:
        raise Refusal(
            Message(
                "A file can hold {most:,} names. Split it, and import each part.", most=MOST_NAMES
            )
        )
    return sheet


def quoted(text: str) -> str:
    """Return a cell in a form that a message shows as it is."""
    return "`" + (re.sub(r"[`\s]+", " ", text[:40]).replace("@", "@\u200b") or '""') + "`"


def _table(text: str) -> tuple[Header, int, list[_Row]]:
    """Find the header, which also shows the separator. Return it, its width and the rows below."""
    for separator in ",;\t|":
        rows = _rows(text, separator)
        for top in islice(rows, _ROWS_ABOVE_HEADER):
            header = columns.read_header(top.cells[:100])
            if not (columns.is_results(header) or columns.is_ranking_list(header)):
                continue
            below = list(islice((row for row in rows if row.cells != top.cells), MOST_ROWS + 1))
            if not below:
                raise Refusal(Message("That file has no rows under its headings."))
            if len(below) > MOST_ROWS:
                raise Refusal(
                    Message(
                        "A file can hold {most:,} rows. Split it, and import each part.",
                        most=MOST_ROWS,
                    )
                )
            return header, len(top.cells), below
    raise Refusal(
        Message(
            "I cannot find the headings of the columns. A ranking list needs `name` and `rating`. "
            "Results need `date`, `player`, `opponent` and `score`."
        )
    )


def _rows(text: str, separator: str) -> Iterator[_Row]:
    # The end mark shows up a quote left open, which swallows the rows after it.
    lines = io.StringIO(f"{text}\n{_END}", None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells and cells[-1].endswith(f"\n{_END}"):
                raise BadRows([(number, Refusal(_OPEN_QUOTE))])
            if "".join(cells).replace(_END, "").strip():
                yield _Row(number, [from_cell(cell) for cell in cells])
    except csv.Error:
        raise BadRows([(number + 1, Refusal(_OPEN_QUOTE))]) from None


def _each(rows: Sequence[_Row], width: int, read: Callable[[_Row], T]) -> list[T]:
    found, problems = [], []
    for row in rows:
        try:
            if any(row.cells[width:]):
                raise Refusal(Message("This row has more cells than there are headings."))
            found.append(read(row))
        except Refusal as problem:
            problems.append((row.number, problem.with_traceback(None)))
    if problems:
        raise BadRows(problems)
    return found


def _rating(row: _Row, header: Header, assumed: Assumptions) -> ListedRating:
    name = guest_name(" ".join(row.at(columns.name_columns(header))))
    if not (text := row.first(header[Column.RATING])):
        raise Refusal(Message("The rating is missing."))
    if (value := read_number(text)) is None or not _LOWEST_RATING <= value <= _HIGHEST_RATING:
        raise Refusal(
            Message(
                "{cell} is not a rating between {lowest} and {highest}.",
                cell=quoted(text),
                lowest=_LOWEST_RATING,
                highest=_HIGHEST_RATING,
            )
        )
    experience = _whole(row.first(header[Column.EXPERIENCE]) or str(SETTLED), _MOST_EXPERIENCE)
    return ListedRating(
        row.number, (name,), _variant(row, header, assumed), Rating(value, experience)
    )


def _result(row: _Row, header: Header, assumed: Assumptions, month_first: bool) -> PastResult:
    one, other = map(guest_name, row.at(columns.player_columns(header)))
    score = _score(row.at(columns.score_columns(header)))
    winner, loser = (one, other) if score[0] > score[1] else (other, one)
    named = row.first(header[Column.WINNER])
    if fold(named) == fold(loser) != fold(winner):
        raise Refusal(
            Message("{name} is named as the winner, but has fewer points.", name=quoted(named))
        )
    length = max(score)
    if text := row.first(header[Column.LENGTH]):
        length = _whole(text, LONGEST_MATCH)
        if not min(score) < length <= max(score):
            raise Refusal(
                Message("That is not the final score of a match to {length}.", length=length)
            )
    played_at = _date(row.first(header[Column.DATE]), assumed.now, month_first)
    variant = _variant(row, header, assumed)
    return PastResult(row.number, (winner, loser), variant, (length, min(score)), played_at)


def _score(cells: Sequence[str]) -> tuple[int, int]:
    if not all(cells):
        raise Refusal(Message("The score is missing."))
    if len(cells) == 2:
        cells = [str(_whole(cell, 999)) for cell in cells]
    # A spreadsheet turns 7-3 into `07-Mar`, `07.03.2024` or `3月7日`.
    elif any(read_date(cells[0])) or re.fullmatch(
        r"\d+\W+[^\W\d]+\.?|[^\W\d]+\W\d+|.+日", cells[0]
    ):
        raise Refusal(
            Message(
                "The spreadsheet has turned this score into the date {cell}. "
                "Put the points in two columns: `score 1` and `score 2`.",
                cell=quoted(cells[0]),
            )
        )
    return read_score("-".join(cells))


def _whole(text: str, most: int) -> int:
    if (number := read_number(text)) is None or number % 1 or number > most:
        raise Refusal(
            Message(
                "{cell} is not a whole number from 0 to {most:,}.", cell=quoted(text), most=most
            )
        )
    return int(number)


def _variant(row: _Row, header: Header, assumed: Assumptions) -> Variant:
    text = row.first(header[Column.VARIANT])
    if variant := variant_named(text) if text else assumed.variant:
        return variant
    raise Refusal(Message("{cell} is not a variant that I play.", cell=quoted(text)))


def _date(text: str, now: datetime, month_first: bool) -> datetime:
    moment = read_date(text)[month_first]
    if moment is None or moment.year < _FIRST_YEAR:
        raise Refusal(Message("{cell} is not a date like `2024-03-31`.", cell=quoted(text)))
    moment = moment if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)
    if moment > now + timedelta(days=1):
        raise Refusal(Message("{cell} is in the future.", cell=quoted(text)))
    return moment


def _has_months_first(rows: Sequence[_Row], column: list[int], told: bool | None) -> bool:
    """Judge by a date such as 13/02/2024. Refuse if the order matters and no date shows it."""
    if told is not None:
        return told
    in_doubt = None
    for row in rows:
        day_first, month_first = read_date(row.first(column))
        if (day_first is None) != (month_first is None):
            return day_first is None
        if day_first != month_first:
            in_doubt = in_doubt or row
    if in_doubt:
        question = Message(
            "Is {cell} day first or month first? "
            "Use `/import` again, and choose with the option `dates`.",
            cell=quoted(in_doubt.first(column)),
        )
        raise BadRows([(in_doubt.number, Refusal(question))])
    return False
