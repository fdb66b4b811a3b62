"""What each rated match did to its players' ratings, in the order in which they were rated."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.backgammon.rules import Color
from bot.matches.model.ratings import Rating
from bot.matches.model.standings import Ladder, RatedMatch
from bot.runtime.storage.database import Database, Transaction


class Cursor(NamedTuple):
    """A point in the order, on one ladder."""

    change_id: int
    server_id: int
    variant: str


class Rated(NamedTuple):
    """A rated match, for one of its players."""

    rating: float
    """Theirs after it."""
    length: int
    won: bool


async def of_player(
    database: Database, server_id: int, player_id: int, variant: str
) -> list[Rated]:
    # Through `seats`, SQLite would copy each match's row whole.
    rows = await database.long_read(
        """SELECT new, length, winner = color FROM matches m
           CROSS JOIN rating_changes r ON match_id = m.id AND color = (white_id = :player)
           WHERE (black_id = :player AND server_id = :server
                  OR white_id = :player AND server_id = :server)
             AND variant = :variant AND status = 'finished' AND +rated ORDER BY r.id""",
        {"server": server_id, "player": player_id, "variant": variant},
    )
    return [Rated(rating, length, bool(won)) for rating, length, won in rows]


async def save(tx: Transaction, matches: Iterable[RatedMatch]) -> None:
    """Store rating changes. A match that is rated again keeps its place in the order."""
    tx.queue_many(
        """INSERT INTO rating_changes VALUES (NULL, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
           SET experience = excluded.experience, old = excluded.old, new = excluded.new""",
        [
            (match.id, color, old.experience, old.value, new.value)
            for match in matches
            for color, old, new in zip(Color, match.before, match.after, strict=True)
        ],
    )


async def cursor_at(database: Database, match_id: int) -> Cursor | None:
    row = await database.row(
        """SELECT r.id, server_id, variant FROM rating_changes r JOIN matches m ON m.id = match_id
           WHERE match_id = ? AND color = 0""",
        (match_id,),
    )
    return Cursor(*row) if row else None


async def start_of(database: Database, server_id: int, variant: str) -> tuple[Cursor, set[int]]:
    """Return the cursor at a ladder's first match, and everyone who has played on the ladder."""
    ((end,),) = await database.rows("SELECT coalesce(max(id), 0) + 1 FROM rating_changes")
    rows = await database.long_read(
        """SELECT iif(color, white_id, black_id) AS player_id, min(r.id)
           FROM matches m CROSS JOIN rating_changes r ON match_id = m.id
           WHERE server_id = ? AND variant = ? AND rated AND status IN ('finished', 'void')
           GROUP BY player_id""",
        (server_id, variant),
    )
    first = min((row[1] for row in rows), default=end)
    return Cursor(first, server_id, variant), {row[0] for row in rows}


async def read(
    tx: Transaction, cursor: Cursor, changes: int
) -> tuple[list[RatedMatch], Cursor, bool]:
    """Read the next `changes` rating changes.

    Return the ladder's matches among them, the cursor after them, and whether more follow.
    """
    end = cursor.change_id + changes
    rows = await tx.execute(
        """SELECT m.id, m.length, m.winner, m.black_id, m.white_id,
                  b.old, b.experience, w.old, w.experience
           FROM rating_changes b
           CROSS JOIN matches m ON m.id = b.match_id
           CROSS JOIN rating_changes w ON w.match_id = m.id AND w.color = 1
           WHERE b.id >= ? AND m.server_id = ? AND m.variant = ? AND b.id < ? AND b.color = 0
           ORDER BY b.id""",
        (*cursor, end),
    )
    ((last,),) = await tx.execute("SELECT coalesce(max(id), 0) FROM rating_changes")
    matches = [
        RatedMatch(r[0], r[1], Color(r[2]), (r[3], r[4]), (Rating(*r[5:7]), Rating(*r[7:])))
        for r in rows
    ]
    return matches, cursor._replace(change_id=min(end, last + 1)), end <= last


async def remove(tx: Transaction, match_id: int) -> None:
    await tx.execute("DELETE FROM rating_changes WHERE match_id = ?", (match_id,))


async def save_ratings(tx: Transaction, ladder: Cursor, ratings: Mapping[int, Rating]) -> None:
    tx.queue_many(
        """UPDATE standings SET value = ?, experience = ?
           WHERE player_id = ? AND server_id = ? AND variant = ? AND ladder = ?""",
        [
            (*rating, player_id, ladder.server_id, ladder.variant, Ladder.RATING)
            for player_id, rating in ratings.items()
        ],
    )
