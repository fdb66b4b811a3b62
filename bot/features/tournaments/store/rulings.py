"""The record of an organiser's rulings."""

from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.runtime.storage.database import Database, Transaction

_COLUMNS = "kind, round, player, other, by_id, created_at"


def add(tx: Transaction, edition_id: int, ruling: Notice) -> None:
    tx.queue(
        f"INSERT INTO rulings (tournament_id, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (edition_id, *(getattr(ruling, column) for column in _COLUMNS.split(", "))),
    )


async def of(database: Database, edition_id: int) -> list[Notice]:
    rows = await database.rows(
        f"SELECT {_COLUMNS} FROM rulings WHERE tournament_id = ? ORDER BY id", (edition_id,)
    )
    return [Notice(**{**dict(row), "kind": NoticeKind(row["kind"])}) for row in rows]
