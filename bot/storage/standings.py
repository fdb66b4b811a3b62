"""Each player's standing on each ladder, and the rating changes behind it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.domain.ratings import Rating
from bot.domain.standings import Ladder, RatedMatch, Standing
from bot.rules import Color
from bot.storage.database import Transaction

_ONE_PLAYER = "player_id = ? AND server_id = ? AND variant = ? AND ladder = ?"


class Key(NamedTuple):
    player_id: int
    server_id: int
    variant: str
    ladder: Ladder


async def load(tx: Transaction, key: Key) -> Standing | None:
    rows = await tx.execute(
        f"SELECT value, experience, wins, losses, last_played FROM standings WHERE {_ONE_PLAYER}",
        key,
    )
    return Standing(*rows[0]) if rows else None


async def save(tx: Transaction, key: Key, standing: Standing | None) -> None:
    """None takes the player off the ladder."""
    if standing is None:
        await tx.execute(f"DELETE FROM standings WHERE {_ONE_PLAYER}", key)
    else:
        sql = "INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        await tx.execute(sql, (*key, *standing))


async def update_ratings(tx: Transaction, ratings: Mapping[Key, Rating]) -> None:
    await tx.executemany(
        f"UPDATE standings SET value = ?, experience = ? WHERE {_ONE_PLAYER}",
        [(*rating, *key) for key, rating in ratings.items()],
    )


async def last_played(tx: Transaction, key: Key) -> float:
    ((moment,),) = await tx.execute(
        """SELECT max(closed_at) FROM seats WHERE player_id = ? AND server_id = ? AND variant = ?
           AND (format = 'match') = (? = 'rating') AND rated AND status = 'finished'""",
        key,
    )
    return float(moment or 0)


async def save_changes(tx: Transaction, matches: Iterable[RatedMatch]) -> None:
    """A match that is rated again keeps its place in the order."""
    await tx.executemany(
        """INSERT INTO rating_changes VALUES (NULL, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
           SET experience = excluded.experience, old = excluded.old, new = excluded.new""",
        [
            (match.id, color, old.experience, old.value, new.value)
            for match in matches
            for color, old, new in zip(Color, match.before, match.after, strict=True)
        ],
    )


async def remove_changes(tx: Transaction, match_id: int) -> None:
    await tx.execute("DELETE FROM rating_changes WHERE match_id = ?", (match_id,))


async def rated_since(
    tx: Transaction, match_id: int, server_id: int, variant: str
) -> list[RatedMatch]:
    """That match and all later ones on its ladder, in the order in which they were rated."""
    rows = await tx.execute(
        """SELECT m.id, m.length, m.winner, m.black_id, m.white_id,
                  b.old, b.experience, w.old, w.experience
           FROM rating_changes b
           CROSS JOIN matches m ON m.id = b.match_id
           JOIN rating_changes w ON w.match_id = m.id AND w.color = 1
           WHERE b.id >= (SELECT min(id) FROM rating_changes WHERE match_id = ?) AND b.color = 0
             AND m.server_id = ? AND m.variant = ? ORDER BY b.id""",
        (match_id, server_id, variant),
    )
    return [
        RatedMatch(r[0], r[1], Color(r[2]), (r[3], r[4]), (Rating(*r[5:7]), Rating(*r[7:])))
        for r in rows
    ]


async def pr_keys(tx: Transaction, match_id: int) -> list[Key]:
    """Of the people in a match."""
    rows = await tx.execute(
        "SELECT player_id, server_id, variant FROM seats WHERE id = ? AND player_id > 0",
        (match_id,),
    )
    return [Key(row[0], row[1], row[2], Ladder.PR) for row in rows]


async def unhinted_performance(tx: Transaction, key: Key) -> Standing:
    """A player's loss and decisions, summed over their reviewed matches without hints."""
    (row,) = await tx.execute(
        """SELECT total(loss), coalesce(sum(decisions), 0),
                  count(*) FILTER (WHERE winner = s.color),
                  count(*) FILTER (WHERE winner <> s.color), max(closed_at)
           FROM seats s CROSS JOIN performances p ON p.match_id = s.id AND p.color = s.color
           WHERE player_id = ? AND server_id = ? AND variant = ?
             AND status = 'finished' AND NOT hints""",
        key[:3],
    )
    return Standing(*row)
