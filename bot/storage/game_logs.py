"""Reading one game out of a match's log."""

from bot.rules import Action
from bot.storage import actions
from bot.storage.database import Database
from bot.storage.match_columns import color_of


async def first_versions(database: Database, match_id: int, up_to: int) -> list[int]:
    """Where each game begins: at the start of the log, or with a run of opening rolls."""
    rows = await database.survey(
        """SELECT version FROM actions INDEXED BY opening_rolls
           WHERE match_id = ? AND version <= ? AND color IS NULL""",
        (match_id, up_to),
    )
    openings = {version for (version,) in rows}
    return sorted({1} | {version for version in openings if version - 1 not in openings})


async def between(database: Database, match_id: int, first: int, last: int) -> tuple[Action, ...]:
    rows = await database.survey(
        """SELECT kind, detail, color FROM actions
           WHERE match_id = ? AND version BETWEEN ? AND ? ORDER BY version""",
        (match_id, first, last),
    )
    return tuple(actions.decode(kind, detail, color_of(color)) for kind, detail, color in rows)
