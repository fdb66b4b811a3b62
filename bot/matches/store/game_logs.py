"""Reading one game out of a match's log."""

from bot.backgammon.rules import Action, GameLog
from bot.matches.model.progress import Cause, Entry, standing
from bot.matches.model.records import start_of_game
from bot.matches.model.table import Table
from bot.matches.store import actions
from bot.matches.store.match_columns import color_of
from bot.runtime.storage.database import Database, Row

OPENINGS = """SELECT version FROM actions INDEXED BY opening_rolls
              WHERE match_id = ? AND version <= ? AND color IS NULL AND kind = 'roll'"""
ENTRY = "kind, detail, color, cause, event_id, member"


def entry_of(row: Row) -> Entry:
    color = color_of(row["color"])
    action = actions.decode(row["kind"], row["detail"], color)
    return Entry(action, color, Cause(row["cause"]), row["event_id"], row["member"])


async def count(database: Database, table: Table) -> int:
    return len(await _first_versions(database, table))


async def nearest(database: Database, table: Table, index: int) -> tuple[GameLog, int, int]:
    """Return the game nearest to `index`, its own index, and how many games there are."""
    firsts = await _first_versions(database, table)
    index = max(0, min(index, len(firsts) - 1))
    last = firsts[index + 1] - 1 if index + 1 < len(firsts) else table.version
    played = await between(database, table.id, firsts[index], last)
    return GameLog(start_of_game(table, index), played), index, len(firsts)


async def _first_versions(database: Database, table: Table) -> list[int]:
    return first_versions(await database.long_read(OPENINGS, (table.id, table.version)))


def first_versions(rows: list[Row]) -> list[int]:
    """Return where each game begins: at the start of the log, or with a run of `OPENINGS`."""
    openings = {version for (version,) in rows}
    return sorted({1} | {version for version in openings if version - 1 not in openings})


async def between(database: Database, match_id: int, first: int, last: int) -> tuple[Action, ...]:
    """Return the actions that stand. Only whole games are sure to include each take-back."""
    rows = await database.long_read(
        f"""SELECT {ENTRY} FROM actions
            WHERE match_id = ? AND version BETWEEN ? AND ? ORDER BY version""",
        (match_id, first, last),
    )
    return tuple(entry.action for entry in standing(map(entry_of, rows)))


async def has_take_back(database: Database, table: Table) -> bool:
    sql = "SELECT 1 FROM actions WHERE match_id = ? AND cause = 'taken back' LIMIT 1"
    return not table.conditions.rated and bool(await database.long_read(sql, (table.id,)))
