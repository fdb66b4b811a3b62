"""Every moment at which something must happen, whatever it belongs to."""

from typing import NamedTuple

from bot.runtime.storage.database import Database, Transaction


class Deadline(NamedTuple):
    kind: str
    subject: int
    clock: int
    due_at: float


async def save(tx: Transaction, deadline: Deadline) -> None:
    tx.queue("INSERT OR REPLACE INTO deadlines VALUES (?, ?, ?, ?)", deadline)


async def remove(tx: Transaction, kind: str, subject: int) -> None:
    tx.queue("DELETE FROM deadlines WHERE kind = ? AND subject = ?", (kind, subject))


async def remove_unless_moved(database: Database, deadline: Deadline) -> None:
    await database.write(
        "DELETE FROM deadlines WHERE (kind, subject, clock, due_at) = (?, ?, ?, ?)", deadline
    )


async def find(database: Database, kind: str, subject: int) -> Deadline | None:
    row = await database.row(
        "SELECT * FROM deadlines WHERE kind = ? AND subject = ?", (kind, subject)
    )
    return Deadline(*row) if row else None


async def earliest(database: Database) -> dict[int, float]:
    """Return the earliest deadline on each clock."""
    rows = await database.rows("SELECT clock, min(due_at) FROM deadlines GROUP BY clock")
    return {row[0]: row[1] for row in rows}


async def due(database: Database, clock: int, now: float) -> tuple[list[Deadline], float | None]:
    """Return the deadlines that have come, and the moment of the next."""
    rows = await database.rows(
        """SELECT * FROM deadlines WHERE clock = ?1 AND due_at <= ?2 UNION ALL
           SELECT * FROM (SELECT * FROM deadlines WHERE clock = ?1 AND due_at > ?2
                          ORDER BY due_at LIMIT 1)""",
        (clock, now),
    )
    found = [Deadline(*row) for row in rows]
    later = found.pop().due_at if found and found[-1].due_at > now else None
    return found, later
