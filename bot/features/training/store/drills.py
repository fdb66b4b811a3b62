"""Each player's drills, and the reviews that they came from."""

import asyncio
from collections.abc import Iterable, Mapping

from bot.backgammon.rules import Color, Match
from bot.features.coach.model.themes import Theme
from bot.features.training.model.drill import Drill, Schedule
from bot.features.training.store.positions import position_columns, position_of
from bot.runtime.storage.database import Database, Row

_OWN = "player_id = ? AND server_id = ?"
_OF_THEME = f"{_OWN} AND (? IS NULL OR theme = ?)"


class DrillRows:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def get(self, drill_id: int) -> Drill | None:
        row = await self._db.row("SELECT * FROM drills WHERE id = ?", (drill_id,))
        return _drill(row) if row else None

    async def due(
        self, server_id: int, player_id: int, theme: Theme | None, now: float, most: int
    ) -> list[Drill]:
        """Repeats come first, the longest overdue leading, and then the costliest new ones."""
        rows = await self._db.long_read(
            f"""SELECT * FROM drills WHERE {_OF_THEME} AND due_at <= ?
                ORDER BY answered_at IS NULL, due_at, loss DESC LIMIT ?""",
            (player_id, server_id, theme, theme, now, most),
        )
        return [_drill(row) for row in rows]

    async def outlook(
        self, server_id: int, player_id: int, theme: Theme | None, now: float
    ) -> tuple[int, float | None]:
        """How many are due, and when the first of the others is."""
        ((due, later),) = await self._db.long_read(
            f"""SELECT count(iif(due_at <= ?, 1, NULL)), min(iif(due_at > ?, due_at, NULL))
                FROM drills WHERE {_OF_THEME}""",
            (now, now, player_id, server_id, theme, theme),
        )
        return due, later

    async def reschedule(self, drill: Drill, new: Schedule) -> bool:
        """Store a drill's next date. Return False if another answer came first."""
        changed = await self._db.write(
            """UPDATE drills SET due_at = ?, answered_at = ?, stability = ?, difficulty = ?
               WHERE id = ? AND due_at = ? RETURNING id""",
            (*new, drill.id, drill.schedule.due_at),
        )
        return bool(changed)

    async def new_sources(
        self, server_id: int, player_id: int, most: int
    ) -> list[tuple[int, Color]]:
        """The latest reviews of their matches that have given no drills yet, with their side."""
        rows = await self._db.long_read(
            """SELECT r.id, s.color FROM participants s CROSS JOIN reviews r ON r.match_id = s.id
               WHERE s.player_id = :player AND s.server_id = :server AND r.result IS NOT NULL
               AND r.id NOT IN (SELECT review_id FROM drill_sources WHERE player_id = :player)
               ORDER BY r.id DESC LIMIT :most""",
            {"player": player_id, "server": server_id, "most": most},
        )
        return [(review_id, Color(color)) for review_id, color in rows]

    async def sources(self, server_id: int, player_id: int) -> set[int]:
        """The reviews that have given the player drills."""
        sql = f"SELECT review_id FROM drill_sources WHERE {_OWN}"
        return {review_id for (review_id,) in await self._db.long_read(sql, (player_id, server_id))}

    async def unsorted(self, server_id: int, player_id: int, most: int) -> list[Drill]:
        """The drills whose theme is not known yet."""
        sql = f"SELECT * FROM drills WHERE {_OWN} AND theme IS NULL LIMIT ?"
        rows = await self._db.long_read(sql, (player_id, server_id, most))
        return await asyncio.to_thread(list, map(_drill, rows))

    async def sort(self, themes: Mapping[int, Theme | None]) -> None:
        """Store the theme of each drill, by its ID."""
        async with self._db.transaction(durable=False) as tx:
            rows = [(theme or "", drill_id) for drill_id, theme in themes.items()]
            tx.queue_many("UPDATE drills SET theme = ? WHERE id = ?", rows)

    async def add(
        self,
        server_id: int,
        player_id: int,
        review_id: int,
        color: Color,
        mistakes: Iterable[tuple[Match, float]],
    ) -> None:
        """Store one side's mistakes as drills, unless the review has given its drills already."""
        source = player_id, server_id, review_id
        async with self._db.transaction() as tx:
            added = await tx.execute(
                """INSERT OR IGNORE INTO drill_sources (player_id, server_id, review_id, color)
                   SELECT ?, ?, id, ? FROM reviews WHERE id = ? RETURNING 1""",
                (player_id, server_id, color, review_id),
            )
            if not added:
                return
            tx.queue_many(
                """INSERT OR IGNORE INTO drills
                   (player_id, server_id, review_id, variant, xgid, no_crawford, loss)
                   VALUES (?, ?, ?, ?, ?, ?, ?)""",
                [(*source, *position_columns(match), loss) for match, loss in mistakes],
            )


def _drill(row: Row) -> Drill:
    schedule = Schedule(*(row[field] for field in Schedule._fields))
    return Drill(row["id"], row["server_id"], row["player_id"], position_of(row), schedule)
