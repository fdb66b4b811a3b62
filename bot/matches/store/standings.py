"""Each player's standing on each ladder."""

from typing import NamedTuple

from bot.matches.model.standings import Ladder, Standing
from bot.runtime.storage.database import Transaction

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
    """Store a standing. None takes the player off the ladder."""
    if standing is None:
        await tx.execute(f"DELETE FROM standings WHERE {_ONE_PLAYER}", key)
    else:
        sql = "INSERT OR REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
        await tx.execute(sql, (*key, *standing))


async def last_played(tx: Transaction, key: Key) -> float:
    ((moment,),) = await tx.execute(
        """SELECT max(closed_at) FROM participants
           WHERE player_id = ? AND server_id = ? AND variant = ?
           AND (format = 'match') = (? = 'rating') AND rated AND status = 'finished'""",
        key,
    )
    return float(moment or 0)


async def pr_keys(tx: Transaction, match_id: int) -> list[Key]:
    """Return the keys of the PR standings of a match's people."""
    rows = await tx.execute(
        "SELECT player_id, server_id, variant FROM seats WHERE id = ? AND player_id > 0",
        (match_id,),
    )
    return [Key(row[0], row[1], row[2], Ladder.PR) for row in rows]


async def unhinted_performance(tx: Transaction, key: Key) -> Standing:
    """A player's loss and decisions, summed over reviewed matches without hints or take-backs."""
    (row,) = await tx.execute(
        """SELECT total(loss), coalesce(sum(decisions), 0),
                  count(*) FILTER (WHERE winner = s.color),
                  count(*) FILTER (WHERE winner <> s.color), max(closed_at)
           FROM seats s CROSS JOIN performances p ON p.match_id = s.id AND p.color = s.color
           WHERE player_id = ? AND server_id = ? AND variant = ?
             AND status = 'finished' AND NOT hints AND (rated OR NOT EXISTS (
                 SELECT 1 FROM actions WHERE match_id = s.id AND cause = 'taken back'))""",
        key[:3],
    )
    return Standing(*row)
