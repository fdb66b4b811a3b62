"""What each decision cost that was graded as it was made."""

from bot.runtime.storage.database import Database

_OWN = "FROM grades WHERE player_id = ? AND match_id = ?"


async def add(database: Database, player_id: int, match_id: int, place: int, loss: float) -> None:
    async with database.transaction(durable=False) as tx:
        sql = "INSERT OR IGNORE INTO grades VALUES (?, ?, ?, ?)"
        await tx.execute(sql, (player_id, match_id, place, loss))


async def has(database: Database, player_id: int, match_id: int, place: int) -> bool:
    row = await database.row(f"SELECT 1 {_OWN} AND place = ?", (player_id, match_id, place))
    return row is not None


async def total(database: Database, player_id: int, match_id: int) -> tuple[float, int]:
    """Return the player's loss in a match, and the number of decisions."""
    sql = f"SELECT total(loss), count(*) {_OWN}"
    ((loss, decisions),) = await database.rows(sql, (player_id, match_id))
    return loss, decisions
