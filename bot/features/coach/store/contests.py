"""Finds the matches in which the coach must not help."""

from bot.runtime.storage.database import Database


async def boards_of(database: Database, player_id: int) -> set[bytes]:
    """Return the `board_key` of each board that a player has in play without hints, anywhere."""
    rows = await database.rows(
        """SELECT board FROM participants
           WHERE player_id = ? AND closed_at IS NULL AND board IS NOT NULL""",
        (player_id,),
    )
    return {row["board"] for row in rows}


async def without_hints(database: Database, player_id: int) -> list[int]:
    """Return the numbers of a player's matches in play that allow no hints, on every server."""
    rows = await database.rows(
        """SELECT DISTINCT id FROM participants
           WHERE player_id = ? AND closed_at IS NULL AND status = 'playing' AND NOT hints""",
        (player_id,),
    )
    return [row["id"] for row in rows]
