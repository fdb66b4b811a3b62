"""Polls, among them each day's puzzle, with their votes and the streaks that those make."""

import asyncio

from bot.backgammon.rules import Match
from bot.features.training.model.decision import as_a_poll
from bot.features.training.model.poll import Poll, Streak, Votes
from bot.features.training.store.positions import position_columns, position_of
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.matches.store.match_columns import place_of
from bot.runtime.storage.database import Database, Row, Transaction


class PollRows:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def get(self, poll_id: int) -> Poll | None:
        row = await self._db.row("SELECT * FROM polls WHERE id = ?", (poll_id,))
        return _poll(row) if row else None

    async def find_or_add(self, server_id: int, match: Match) -> Poll:
        """Return the poll on a position, however its ID was written."""
        match = as_a_poll(match)
        variant, xgid, _no_crawford = columns = position_columns(match)
        board = xgid.partition(":")[0]
        for row in await self._db.rows(
            """SELECT * FROM polls WHERE server_id = ? AND variant = ? AND day IS NULL
               AND xgid BETWEEN ? AND ? ORDER BY id""",
            (server_id, variant, f"{board}:", f"{board};"),
        ):
            if position_columns(as_a_poll(position_of(row))) == columns:
                return _poll(row)
        (row,) = await self._db.write(
            """INSERT INTO polls (server_id, variant, xgid, no_crawford) VALUES (?, ?, ?, ?)
               ON CONFLICT DO UPDATE SET day = NULL RETURNING *""",
            (server_id, *columns),
        )
        return _poll(row)

    async def add_puzzle(
        self, server_id: int, day: int, match: Match, best: str, *, starter: bool
    ) -> Poll:
        (row,) = await self._db.write(
            """INSERT INTO polls (server_id, variant, xgid, no_crawford, day, best, starter)
               VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING *""",
            (server_id, *position_columns(match), day, best, starter),
        )
        return _poll(row)

    async def latest_puzzle(self, server_id: int, before: float = float("inf")) -> Poll | None:
        row = await self._db.row(
            "SELECT * FROM polls WHERE server_id = ? AND day < ? ORDER BY day DESC LIMIT 1",
            (server_id, before),
        )
        return _poll(row) if row else None

    async def days_set(self, server_id: int) -> dict[str, int]:
        """The last day on which each XGID was the puzzle."""
        rows = await self._db.long_read(
            "SELECT xgid, day FROM polls WHERE server_id = ? AND day NOTNULL ORDER BY day",
            (server_id,),
        )
        return {row["xgid"]: row["day"] for row in rows}

    async def reviewed_matches(self, server_id: int, most: int) -> list[tuple[int, Place]]:
        """Return the reviews of the latest finished matches, and where each was played."""
        rows = await self._db.long_read(
            """SELECT r.id AS review_id, m.*
               FROM reviews r CROSS JOIN matches m ON m.id = r.match_id
               WHERE r.server_id = ? AND r.result NOTNULL AND m.status = 'finished'
               ORDER BY r.id DESC LIMIT ?""",
            (server_id, most),
        )
        return [(row["review_id"], place_of(row)) for row in rows]

    async def mark_posted(self, poll_id: int, channel_id: int) -> None:
        await self._db.write("UPDATE polls SET posted_in = ? WHERE id = ?", (channel_id, poll_id))

    async def vote_of(self, poll_id: int, player_id: int) -> str | None:
        row = await self._db.row(
            "SELECT answer FROM votes WHERE poll_id = ? AND player_id = ?", (poll_id, player_id)
        )
        return row["answer"] if row else None

    async def add_vote(self, poll: Poll, player: Player, answer: str, *, right: bool) -> None:
        """Record a vote, unless the player has voted in this poll already."""
        async with self._db.transaction() as tx:
            added = await tx.execute(
                "INSERT OR IGNORE INTO votes VALUES (?, ?, ?, ?, ?) RETURNING 1",
                (poll.id, player.id, poll.server_id, answer, right),
            )
            if added and poll.day is not None:
                await _extend_streak(tx, poll.server_id, player, poll.day, right=right)

    async def votes(self, poll_id: int) -> list[Votes]:
        """The most popular answer first."""
        rows = await self._db.long_read(
            """SELECT answer, max(is_right), count(*) AS voters FROM votes WHERE poll_id = ?
               GROUP BY answer ORDER BY voters DESC, 2 DESC, answer""",
            (poll_id,),
        )
        return [Votes(answer, bool(right), voters) for answer, right, voters in rows]

    async def streak(self, server_id: int, player_id: int) -> Streak:
        row = await self._db.row(_STREAK, (server_id, player_id))
        return _streak(row) if row else Streak()

    async def streaks(self, server_id: int) -> list[tuple[Player, Streak]]:
        rows = await self._db.long_read("SELECT * FROM streaks WHERE server_id = ?", (server_id,))
        return [(Player(row["player_id"], row["name"]), _streak(row)) for row in rows]

    async def streaks_before(self, server_id: int, day: int) -> dict[int, Streak]:
        """Return the earlier streak of each player who has answered on `day`, if they had one."""
        rows = await self._db.long_read(
            """SELECT s.player_id, p.day, v.is_right FROM streaks s
               CROSS JOIN polls p ON p.server_id = s.server_id AND p.day < :day
               CROSS JOIN votes v ON v.poll_id = p.id AND v.player_id = s.player_id
               WHERE s.server_id = :server AND s.last_day = :day ORDER BY p.day""",
            {"server": server_id, "day": day},
        )
        return await asyncio.to_thread(_streaks_from, rows)


_STREAK = "SELECT * FROM streaks WHERE server_id = ? AND player_id = ?"


async def _extend_streak(
    tx: Transaction, server_id: int, player: Player, day: int, *, right: bool
) -> None:
    rows = await tx.execute(_STREAK, (server_id, player.id))
    streak = (_streak(rows[0]) if rows else Streak()).after(day, right=right)
    await tx.execute(
        "INSERT OR REPLACE INTO streaks VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (server_id, player.id, player.name, *streak),
    )


def _streaks_from(answers: list[Row]) -> dict[int, Streak]:
    streaks: dict[int, Streak] = {}
    for player_id, day, right in answers:
        streaks[player_id] = streaks.get(player_id, Streak()).after(day, right=bool(right))
    return streaks


def _streak(row: Row) -> Streak:
    return Streak(*(row[field] for field in Streak._fields))


def _poll(row: Row) -> Poll:
    puzzle = row["day"], row["best"], bool(row["starter"]), row["posted_in"]
    return Poll(row["id"], row["server_id"], position_of(row), *puzzle)
