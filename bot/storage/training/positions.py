"""A position as its two columns."""

from bot.notation import read_id, write_xgid
from bot.rules import VARIANTS, Match
from bot.storage.database import Row


def position_columns(match: Match) -> tuple[str, str]:
    return match.terms.variant.key, write_xgid(match)


def position_of(row: Row) -> Match:
    return read_id(row["xgid"], VARIANTS[row["variant"]])
