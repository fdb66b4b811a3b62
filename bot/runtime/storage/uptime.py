"""How long the bot has been able to serve, and how far behind that each server is."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.runtime.storage.database import Database

_BOT, _SAVED_AT = 0, -1


class Saved(NamedTuple):
    seconds: float
    behind: Mapping[int, float]
    saved_at: float | None
    """Unix time."""


async def load(database: Database) -> Saved:
    rows = {row[0]: row[1] for row in await database.rows("SELECT * FROM uptime")}
    return Saved(rows.pop(_BOT, 0), rows, rows.pop(_SAVED_AT, None))


async def save(database: Database, saved: Saved) -> None:
    async with database.transaction() as tx:
        tx.queue_many(
            "INSERT OR REPLACE INTO uptime VALUES (?, ?)",
            [*saved.behind.items(), (_BOT, saved.seconds), (_SAVED_AT, saved.saved_at)],
        )
