"""CSV that a spreadsheet opens as it was meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import datetime

Cell = str | int | float | datetime | None

# What a spreadsheet would read as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"""\s*(?:[=+\-@＝＋－＠'#]|[($€£¥.]*\d|(?:true|false)\s*$
    |(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\s./-]*\d)|[\t\r\n]""",
    re.IGNORECASE | re.VERBOSE,
)


def to_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """Strings stay text: an apostrophe goes before any that would be taken for something else.

    The byte-order mark is what makes Excel read UTF-8.
    """
    text = io.StringIO()
    # Quoted throughout, for a spreadsheet set to split at semicolons or tabs.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def from_cell(cell: str) -> str:
    """Return a cell's text, trimmed, and without the apostrophes that `to_csv` adds."""
    cell = re.sub(r"(?<=[;\t\r\n])'(?=[\s\"]*[=+\-@])", "", cell.strip())
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell, 1) else cell


def _as_text(cell: str) -> str:
    # Such a spreadsheet ignores quotes that open in mid-cell, and starts a cell at each of these.
    cell = re.sub(r"(?<=[;\t\r\n])(?=[\s\"]*[=+\-@])", "'", cell)
    return f"'{cell}" if _NOT_TEXT.match(cell) else cell
