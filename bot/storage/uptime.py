"""How long the bot has been able to serve, and how far behind that each server is."""

from collections.abc import Mapping

from bot.storage.database import Database

_BOT = 0


async def load(database: Database) -> tuple[float, dict[int, float]]:
    behind = {row[0]: row[1] for row in await database.rows("SELECT * FROM uptime")}
    return behind.pop(_BOT, 0), behind


async def save(database: Database, seconds: float, behind: Mapping[int, float]) -> None:
    async with database.transaction() as tx:
        await tx.executemany(
            "INSERT OR REPLACE INTO uptime VALUES (?, ?)", [*behind.items(), (_BOT, seconds)]
        )
