"""Finds the matches in which the coach must not help."""

from bot.runtime.storage.database import Database


async def without_hints(database: Database, player_id: int) -> list[int]:
    """Return the numbers of a player's matches in play that allow no hints, on every server."""
    rows = await database.rows(
        """SELECT DISTINCT id FROM participants
           WHERE player_id = ? AND closed_at IS NULL AND status = 'playing' AND NOT hints""",
        (player_id,),
    )
    return [row["id"] for row in rows]
