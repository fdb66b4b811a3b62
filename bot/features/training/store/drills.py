"""Each player's drills, and the reviews that they came from."""

from collections.abc import Iterable

from bot.backgammon.rules import Color, Match
from bot.features.training.model.drill import Drill, Schedule
from bot.features.training.store.positions import position_columns, position_of
from bot.runtime.storage.database import Database, Row

_OWN = "player_id = ? AND server_id = ?"


class DrillRows:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def get(self, drill_id: int) -> Drill | None:
        row = await self._db.row("SELECT * FROM drills WHERE id = ?", (drill_id,))
        return _drill(row) if row else None

    async def due(self, server_id: int, player_id: int, now: float, most: int) -> list[Drill]:
        """Repeats come first, the longest overdue leading, and then the costliest new ones."""
        rows = await self._db.long_read(
            f"""SELECT * FROM drills WHERE {_OWN} AND due_at <= ?
                ORDER BY answered_at IS NULL, due_at, loss DESC LIMIT ?""",
            (player_id, server_id, now, most),
        )
        return [_drill(row) for row in rows]

    async def outlook(self, server_id: int, player_id: int, now: float) -> tuple[int, float | None]:
        """How many are due, and when the first of the others is."""
        ((due, later),) = await self._db.long_read(
            f"""SELECT count(iif(due_at <= ?, 1, NULL)), min(iif(due_at > ?, due_at, NULL))
                FROM drills WHERE {_OWN}""",
            (now, now, player_id, server_id),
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

    async def side_in(self, review_id: int, player_id: int) -> Color | None:
        row = await self._db.row(
            "SELECT color FROM drill_sources WHERE player_id = ? AND review_id = ?",
            (player_id, review_id),
        )
        return Color(row["color"]) if row else None

    async def add(
        self,
        server_id: int,
        player_id: int,
        review_id: int,
        color: Color,
        mistakes: Iterable[tuple[Match, float]],
    ) -> None:
        """Store one side's mistakes as drills, in place of any from the review's other side."""
        source = player_id, server_id, review_id
        async with self._db.transaction() as tx:
            changed = await tx.execute(
                """INSERT INTO drill_sources (player_id, server_id, review_id, color)
                   SELECT ?, ?, id, ? FROM reviews WHERE id = ?
                   ON CONFLICT DO UPDATE SET color = excluded.color WHERE color <> excluded.color
                   RETURNING 1""",
                (player_id, server_id, color, review_id),
            )
            if not changed:
                return
            await tx.execute(f"DELETE FROM drills WHERE {_OWN} AND review_id = ?", source)
            tx.queue_many(
                """INSERT OR IGNORE INTO drills
                   (player_id, server_id, review_id, variant, xgid, no_crawford, loss)
                   VALUES (?, ?, ?, ?, ?, ?, ?)""",
                [(*source, *position_columns(match), loss) for match, loss in mistakes],
            )


def _drill(row: Row) -> Drill:
    schedule = Schedule(*(row[field] for field in Schedule._fields))
    return Drill(row["id"], row["server_id"], row["player_id"], position_of(row), schedule)
