"""Notices wait here until they are posted. An organiser's rulings stay for good."""

from collections.abc import Iterable

from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.runtime.storage.database import Database, Transaction

_COLUMNS = "kind, pairing_id, round, player, other, by_id, thread_id, created_at"


async def add(tx: Transaction, edition_id: int, notices: Iterable[Notice], now: float) -> None:
    tx.queue_many(
        f"INSERT INTO notices (tournament_id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(edition_id, *notice[:7], now) for notice in notices],
    )


async def mark_posted(tx: Transaction, notice: Notice) -> None:
    if notice.kind is NoticeKind.AWARDED and notice.thread_id is None:
        await tx.execute("UPDATE notices SET posted = 1 WHERE id = ?", (notice.id,))
    else:
        await tx.execute("DELETE FROM notices WHERE id = ?", (notice.id,))


async def unposted(database: Database, edition_id: int) -> list[Notice]:
    return await _load(database, edition_id, "NOT posted")


async def rulings(database: Database, edition_id: int) -> list[Notice]:
    return await _load(database, edition_id, "kind = 'awarded' AND thread_id IS NULL")


async def _load(database: Database, edition_id: int, condition: str) -> list[Notice]:
    rows = await database.rows(
        f"SELECT {_COLUMNS}, id FROM notices WHERE tournament_id = ? AND {condition} ORDER BY id",
        (edition_id,),
    )
    return [Notice(NoticeKind(row[0]), *row[1:]) for row in rows]
