"""Loading and saving challenges and matches, which share their numbers and their rows."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import reduce

from bot.backgammon.rules import Color, Ending, GameResult, Refusal, Win, next_game, record
from bot.matches.model.challenge import Challenge
from bot.matches.model.conditions import REAL_BOARD
from bot.matches.model.place import Place
from bot.matches.model.progress import Entry, Progress
from bot.matches.model.ratings import RatingChange
from bot.matches.model.records import MatchHeader
from bot.matches.model.seats import Seat
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.store import actions, game_logs, match_columns, sides
from bot.matches.store.match_columns import Columns
from bot.runtime.storage.database import Database, Row, SqlError, StorageTrouble, Transaction

OPEN = "status IN ('offered', 'playing')"
"""Spelt as the partial index spells it, or SQLite would not use the index."""

_ACTIONS_AT_ONCE = 1_000
_GAMES_REPLAYED = 3
"""Of a longer log than that. A table remembers its last two requests, which may each end a game."""


class Unreadable(Exception):
    """A match's row or log holds something that this release could not have written."""


class NoLog(Exception):
    """The row is a result from a real board."""


class Matches:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def add(self, tx: Transaction, item: Challenge | Table, event_id: int, now: float) -> int:
        """Returns its number."""
        columns = match_columns.fixed_columns(item) | match_columns.changing_columns(item)
        columns |= {"event_id": event_id, "created_at": now}
        columns["closed_at"] = None if item.is_open else now
        ((match_id,),) = await tx.execute(
            f"INSERT INTO matches ({', '.join(columns)}) VALUES (:{', :'.join(columns)}) "
            "RETURNING id",
            columns,
        )
        return int(match_id)

    async def update(
        self, tx: Transaction, old: Challenge | Table, new: Challenge | Table, now: float
    ) -> None:
        columns = match_columns.changing_columns(new)
        if type(old) is not type(new) or old.place != new.place:
            columns |= match_columns.fixed_columns(new)
        if old.status is new.status:
            del columns["status"]  # setting it rewrites the indexes that name it
        if old.is_open != new.is_open:
            columns["closed_at"] = None if new.is_open else now
        await _set(tx, new.id, columns)

    async def update_clock(self, tx: Transaction, table: Table) -> None:
        await _set(tx, table.id, match_columns.clock_columns(table.clock))

    async def close_unread(self, tx: Transaction, match_id: int, by: int | None, now: float) -> int:
        """Aborts a match whatever its log holds, and returns its new revision."""
        ((revision,),) = await tx.execute(
            """UPDATE matches SET status = 'aborted', closed_by = ?, closed_at = ?, clock = NULL,
               deadline = NULL, to_act = NULL, board = NULL, revision = revision + 1
               WHERE id = ? RETURNING revision""",
            (by, now, match_id),
        )
        return int(revision)

    async def append(
        self, tx: Transaction, table: Table, entries: Sequence[Entry], games_known: int
    ) -> None:
        """Store the `entries` that end the table's log, and the games that they finished."""
        first = table.version - len(entries) + 1
        tx.queue_many(
            "INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [
                (table.id, n, e.event_id, e.cause, e.color, *actions.encode(e.action), e.member)
                for n, e in enumerate(entries, first)
            ],
        )
        tx.queue_many(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)",
            [
                (table.id, number, game.winner, game.points, game.win, game.ending)
                for number, game in enumerate(table.match.results[games_known:], games_known + 1)
            ],
        )

    async def save_names(self, tx: Transaction, place: Place, seats: Iterable[Seat]) -> list[int]:
        """Returns the players whose name is new."""
        renamed = []
        for seat in seats:
            renamed += await tx.execute(
                """INSERT INTO players VALUES (?, ?, ?) ON CONFLICT DO UPDATE
                   SET name = excluded.name WHERE name <> excluded.name RETURNING player_id""",
                (seat.id, place.server_id, seat.name),
            )
        return [player_id for (player_id,) in renamed]

    async def header(self, match_id: int) -> MatchHeader | None:
        row = await self._db.row(
            f"SELECT *, {sides.MEMBERS} FROM matches m WHERE id = ?", (match_id,)
        )
        return match_columns.header_of(row) if row else None

    async def load(self, match_id: int) -> Challenge | Table | None:
        with _as_unreadable():
            return await self._load(match_id)

    async def _load(self, match_id: int) -> Challenge | Table | None:
        row = await self._db.row(f"{sides.WITH_SIDES.format('matches')} WHERE id = ?", (match_id,))
        if row is None:
            return None
        if row["origin"] == REAL_BOARD.kind:
            raise NoLog
        if not Status(row["status"]).has_begun:
            return match_columns.challenge_of(row)
        changes = await self._db.rows(
            "SELECT old, new FROM rating_changes WHERE match_id = ? ORDER BY color", (match_id,)
        )
        table = match_columns.table_of(row, tuple(RatingChange(*change) for change in changes))
        log = await self._part_of_log(match_id, 0)
        if len(log) == _ACTIONS_AT_ONCE:
            table = replace(table, progress=await self._before_last_games(table))
            log = await self.log(match_id, table.version)
        return await asyncio.to_thread(_replayed, table, row, log)

    async def _before_last_games(self, unplayed: Table) -> Progress:
        """Earlier games are known by their stored results, so a long log need not be replayed."""
        rows = await self._db.rows(game_logs.OPENINGS, (unplayed.id, 2**62))
        firsts = game_logs.first_versions(rows)
        skipped = max(0, len(firsts) - _GAMES_REPLAYED)
        version = firsts[skipped] - 1
        results = await self._db.rows(
            "SELECT winner, points, win, ending FROM games WHERE match_id = ? AND number <= ? "
            "ORDER BY number",
            (unplayed.id, skipped),
        )
        ((stored, rolls),) = await self._db.rows(
            "SELECT count(*), total(kind = 'roll' AND cause <> 'kept') FROM actions "
            "WHERE match_id = ? AND version <= ?",
            (unplayed.id, version),
        )
        if (stored, len(results)) != (version, skipped):
            raise Unreadable("an action or a game is missing")
        match = unplayed.start
        for winner, points, win, ending in results:
            result = GameResult(Color(winner), points, Win(win), Ending(ending))
            match = next_game(record(match, result))
        return unplayed.progress._replace(match=match, version=version, rolls=int(rolls))

    async def log(self, match_id: int, after: int = 0) -> list[Entry]:
        """Return a match's log. A long one is read in batches, so that no move waits for it."""
        log: list[Entry] = []
        while True:
            log += (part := await self._part_of_log(match_id, after + len(log)))
            if len(part) < _ACTIONS_AT_ONCE:
                return log

    async def _part_of_log(self, match_id: int, after: int) -> list[Entry]:
        rows = await self._db.rows(
            f"SELECT version, {game_logs.ENTRY} FROM actions "
            "WHERE match_id = ? AND version > ? ORDER BY version LIMIT ?",
            (match_id, after, _ACTIONS_AT_ONCE),
        )
        if rows and rows[-1]["version"] != after + len(rows):
            raise Unreadable("an action is missing")
        return [game_logs.entry_of(row) for row in rows]

    async def open_in(self, channel_id: int) -> int | None:
        ids = await self._ids(f"channel_id = ? AND {OPEN}", channel_id)
        return next(iter(ids), None)

    async def latest_in(self, channel_id: int, *, ended: bool) -> int | None:
        """The last match that began in a channel, or the last that also ended."""
        ids = await self._ids(
            "channel_id = ? AND (status IN ('finished', 'aborted', 'expired', 'void') "
            "OR status = 'playing' AND NOT ?) AND origin <> 'real board' ORDER BY id DESC LIMIT 1",
            channel_id,
            ended,
        )
        return next(iter(ids), None)

    async def open_under(self, channel_id: int) -> list[int]:
        """Return the open matches in a channel or any of its threads."""
        return await self._ids(f"? IN (channel_id, parent_id) AND {OPEN}", channel_id)

    async def open_for(self, player_id: int) -> list[int]:
        rows = await self._db.rows(
            "SELECT id FROM participants WHERE player_id = ? AND closed_at IS NULL", (player_id,)
        )
        return sorted(row["id"] for row in rows)

    async def open_chouettes(self) -> list[int]:
        sql = "SELECT id FROM matches WHERE status = 'playing' AND chouette NOTNULL"
        return [row["id"] for row in await self._db.long_read(sql)]

    async def unagreed(self, player_id: int, server_id: int) -> list[int]:
        """Return what needed nobody's consent: their challenges and cards, and computer games."""
        rows = await self._db.rows(
            """SELECT id FROM participants
               WHERE player_id = ? AND server_id = ? AND closed_at IS NULL AND (
                   status = 'offered' AND (color = 0 OR member NOTNULL)
                   OR opponent_id = 0 AND NOT coalesce(member, 0))""",
            (player_id, server_id),
        )
        return [row["id"] for row in rows]

    async def clocks(self) -> list[tuple[int, int, float | None]]:
        """Return the match, server and deadline of each clock that runs or awaits its board."""
        rows = await self._db.long_read(
            f"""SELECT id, server_id, deadline FROM matches
                WHERE {OPEN} AND (level ISNULL OR bank > 0 OR chouette NOTNULL)
                AND json_valid(clock)
                AND json_extract(clock, '$.state') IN ('running', 'unseen', 'called')"""
        )
        return [(row[0], row[1], row[2]) for row in rows]

    async def made_by_event(self, server_id: int, event_id: int) -> bool:
        return bool(await self._ids("server_id = ? AND event_id = ?", server_id, event_id))

    async def _ids(self, condition: str, *parameters: object) -> list[int]:
        rows = await self._db.rows(f"SELECT id FROM matches WHERE {condition}", parameters)
        return [row["id"] for row in rows]


async def _set(tx: Transaction, match_id: int, columns: Columns) -> None:
    assignments = ", ".join(f"{name} = ?" for name in columns)
    tx.queue(f"UPDATE matches SET {assignments} WHERE id = ?", (*columns.values(), match_id))


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except StorageTrouble:
        raise
    except (Refusal, ValueError, LookupError, TypeError, AttributeError, SqlError) as error:
        raise Unreadable(error) from error


def _replayed(table: Table, row: Row, log: list[Entry]) -> Table:
    table = replace(table, progress=reduce(Progress.after, log, table.progress))
    if (table.to_act, *table.match.score) != (
        row["to_act"],
        row["black_score"],
        row["white_score"],
    ):
        raise Unreadable("the log does not lead to the stored score and turn")
    return table
