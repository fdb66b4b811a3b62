"""A position as its two columns."""

from bot.backgammon.notation import read_id, write_xgid
from bot.backgammon.rules import VARIANTS, Match
from bot.runtime.storage.database import Row


def position_columns(match: Match) -> tuple[str, str]:
    return match.terms.variant.key, write_xgid(match)


def position_of(row: Row) -> Match:
    return read_id(row["xgid"], VARIANTS[row["variant"]])
