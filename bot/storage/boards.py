"""Which message shows each match, and how up to date it is."""

from bot.domain.records import BoardMessage
from bot.storage.database import Database, Transaction


async def load(database: Database, match_id: int) -> BoardMessage:
    row = await database.row(
        "SELECT revision, message_id FROM boards WHERE match_id = ?", (match_id,)
    )
    return BoardMessage(*row) if row else BoardMessage()


async def save(tx: Transaction, match_id: int, board: BoardMessage) -> None:
    await tx.execute("INSERT OR REPLACE INTO boards VALUES (?, ?, ?)", (match_id, *board))
