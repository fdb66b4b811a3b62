"""Which message shows each match, and how up to date it is."""

from bot.matches.model.place import TERMINAL, Place
from bot.matches.model.records import BoardMessage
from bot.runtime.storage.database import Database, Transaction


async def load(database: Database, match_id: int) -> BoardMessage:
    row = await database.row(
        "SELECT revision, message_id, keep FROM boards WHERE match_id = ?", (match_id,)
    )
    return BoardMessage(row[0], row[1], bool(row[2])) if row else BoardMessage()


async def save(tx: Transaction, match_id: int, board: BoardMessage) -> None:
    tx.queue("INSERT OR REPLACE INTO boards VALUES (?, ?, ?, ?)", (match_id, *board))


async def in_play(database: Database) -> list[tuple[int, int, Place]]:
    """Return the ID, revision and place of each match that is being played in a channel."""
    rows = await database.long_read(
        f"""SELECT id, revision, server_id, channel_id FROM matches
            WHERE status = 'playing' AND server_id <> {TERMINAL}
            AND id NOT IN (SELECT match_id FROM stranded)"""
    )
    return [(row[0], row[1], Place(row[2], row[3])) for row in rows]


async def counts_up(database: Database, match_id: int) -> bool:
    return await database.row("SELECT 1 FROM climbing WHERE match_id = ?", (match_id,)) is not None


async def save_counting_up(database: Database, match_id: int) -> None:
    await database.write("INSERT OR IGNORE INTO climbing VALUES (?)", (match_id,))


async def language(database: Database, match_id: int) -> str | None:
    row = await database.row("SELECT language FROM game_languages WHERE match_id = ?", (match_id,))
    return str(row[0]) if row else None


async def save_language(database: Database, match_id: int, code: str) -> None:
    await database.write("INSERT OR REPLACE INTO game_languages VALUES (?, ?)", (match_id, code))
