"""When the bot was last up, and how long it has been down in all."""

from typing import NamedTuple

from bot.storage.database import Database


class Uptime(NamedTuple):
    last_seen: float
    downtime: float


async def load_uptime(database: Database) -> Uptime | None:
    row = await database.row("SELECT last_seen, downtime FROM clock")
    return Uptime(*row) if row else None


async def save_uptime(database: Database, uptime: Uptime) -> None:
    await database.write("INSERT OR REPLACE INTO clock VALUES (1, ?, ?)", uptime)
