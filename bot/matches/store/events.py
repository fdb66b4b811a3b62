"""The events that each consumer has yet to handle."""

from collections.abc import Iterable

from bot.matches.model.events import EventKind, MatchEvent
from bot.runtime.storage.database import Database, Transaction


async def add(tx: Transaction, event: MatchEvent, consumers: Iterable[str]) -> None:
    tx.queue_many(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?)", [(name, *event) for name in consumers]
    )


async def remove(tx: Transaction, consumer: str, match_id: int, up_to: int) -> None:
    tx.queue(
        "DELETE FROM events WHERE consumer = ? AND match_id = ? AND revision <= ?",
        (consumer, match_id, up_to),
    )


async def waiting(database: Database, consumer: str) -> list[MatchEvent]:
    rows = await database.rows(
        "SELECT match_id, revision, kind, request_id FROM events WHERE consumer = ?", (consumer,)
    )
    return [MatchEvent(match, rev, EventKind(kind), request) for match, rev, kind, request in rows]
