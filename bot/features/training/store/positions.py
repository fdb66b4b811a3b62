"""A position and its terms as columns."""

from bot.backgammon.notation import read_id, write_xgid
from bot.backgammon.rules import VARIANTS, Match
from bot.features.training.model.decision import lacks_crawford, without_crawford
from bot.runtime.storage.database import Row


def position_columns(match: Match) -> tuple[str, str, bool]:
    return match.terms.variant.key, write_xgid(match), lacks_crawford(match)


def position_of(row: Row) -> Match:
    match = read_id(row["xgid"], VARIANTS[row["variant"]])
    return without_crawford(match) if row["no_crawford"] else match
