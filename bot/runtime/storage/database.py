"""The connections to SQLite, and transactions on them."""

import asyncio
import logging
import sqlite3
import traceback
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

import aiosqlite

from bot.runtime.errors import Refusal, SetupError
from bot.runtime.i18n import Message
from bot.runtime.storage.backup import empty_log
from bot.runtime.storage.lock import sole_process
from bot.runtime.storage.schema import migrate
from bot.runtime.storage.transaction import Transaction
from bot.runtime.storage.writer import DURABLE, Parameters, Row, Writer, is_trouble

__all__ = ["Conflict", "Database", "Parameters", "Row", "StorageTrouble", "Transaction"]

log = logging.getLogger(__name__)

_PATIENCE = 1.0
"""Seconds to wait for another program's lock."""
_ROOM_TO_PLAY = 100_000
"""Bytes, which is more than any one move writes."""
_SET_UP = (
    "PRAGMA journal_mode = WAL",
    "PRAGMA foreign_keys = ON",
    "PRAGMA secure_delete = ON",
    "DELETE FROM scratch",  # SQLite opens a read-only file without complaint, so try a write now
)

SqlError = sqlite3.Error


class StorageTrouble(Refusal):
    """The disk is full, or the file locked."""


class Conflict(Refusal):
    """A constraint of the schema said no, as it does to the second of two equal events."""


class Database:
    """Writes take turns on one connection. Reads use others, and see only what is committed."""

    def __init__(self, path: Path, on_trouble: Callable[[], None] = lambda: None) -> None:
        """`on_trouble` is called whenever SQLite refuses for want of room or of a lock."""
        self.path = path
        self._on_trouble = on_trouble
        self._resources = AsyncExitStack()
        self.is_open = False

    async def open(self) -> None:
        try:
            async with AsyncExitStack() as resources:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                resources.enter_context(sole_process(self.path))
                await asyncio.to_thread(migrate, self.path)
                self._writer = Writer(self._connect_directly())
                resources.push_async_callback(self._writer.close)
                self._glancer = resources.enter_context(closing(self._connect_directly()))
                self._reader = await resources.enter_async_context(self._connect())
                self._long_reader = await resources.enter_async_context(self._connect())
                for connection in (self._reader, self._long_reader):
                    connection.row_factory = Row
                await self._writer.run([(sql, ()) for sql in _SET_UP])
                self._resources, self.is_open = resources.pop_all(), True
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise SetupError(
                f"The database {self.path} cannot be used ({reason}), so check that "
                "DATABASE_PATH names a file that the bot may write."
            ) from error

    def _connect(self) -> aiosqlite.Connection:
        return aiosqlite.connect(self.path, isolation_level=None, timeout=_PATIENCE)

    def _connect_directly(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self.path, isolation_level=None, timeout=_PATIENCE, check_same_thread=False
        )
        connection.row_factory = Row
        return connection

    async def close(self) -> None:
        if self.is_open:
            async with self._writer.turn:
                self.is_open = False
                await self._resources.aclose()

    async def rows(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        with self._as_refusal():
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def row(self, sql: str, parameters: Parameters = ()) -> Row | None:
        return next(iter(await self.rows(sql, parameters)), None)

    def glance(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Read a few rows by an index, on the event loop. The trip to a thread would cost more."""
        with self._as_refusal():
            return self._glancer.execute(sql, parameters).fetchall()

    async def long_read(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Run a read that grows with history, on its own connection, so that no move waits."""
        with self._as_refusal():
            return list(await self._long_reader.execute_fetchall(sql, parameters))

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        """Run one statement as a transaction by itself."""
        async with self._writer.turn:
            with self._as_refusal():
                return await self._writer.run([DURABLE, (sql, parameters)])

    @asynccontextmanager
    async def transaction(
        self, *, durable: bool = True, shared: bool = False
    ) -> AsyncIterator[Transaction]:
        """Open a transaction.

        Every other write waits for it, so take any lock first and wait for nothing inside. One that
        is not `durable` outlives a crash, but a power cut only once another has followed.

        A `shared` one holds off no write until its first `execute`, and a later one may overtake
        it, so it needs a lock of its own on what it changes. If it only queues statements, it
        shares its commit with others.
        """
        with self._as_refusal(), closing(Transaction(self._writer, durable)) as tx:
            if not shared:
                await tx.take_turn()
            yield tx
            await tx.commit()

    def delay_commits(self, seconds: float) -> None:
        """Let a shared transaction that is not durable wait so long to share another's commit."""
        self._writer.commit_delay = seconds

    async def check_room(self) -> None:
        """Refuse if the disk is too full for a move. A smaller write might still fit."""
        async with self.transaction() as tx:
            await tx.execute("INSERT INTO scratch VALUES (zeroblob(?))", (_ROOM_TO_PLAY,))
        await self.write("DELETE FROM scratch")

    async def empty_log(self) -> bool:
        """Empty the write-ahead log, in turn with the writes. Return False if a reader prevents it.

        It uses a connection of its own only to give up sooner than the writer would.
        """
        async with self._writer.turn:
            with self._as_refusal():
                await self._writer.run([])  # a rollback may still be queued
                return await asyncio.to_thread(empty_log, self.path)

    @contextmanager
    def _as_refusal(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.IntegrityError as error:
            if error.sqlite_errorname != "SQLITE_CONSTRAINT_UNIQUE":
                raise
            raise Conflict(Message("That has already been done.")) from error
        except sqlite3.OperationalError as error:
            # Its cursor would keep the connection on an old snapshot while the error is held.
            traceback.clear_frames(error.__traceback__)
            if not is_trouble(error):
                raise
            log.warning("The database refused a request: %s", error)
            self._on_trouble()
            raise StorageTrouble(
                Message(
                    "My database is full or busy, so nothing changed and the clocks are stopped. "
                    "Try again in a moment, and tell my host if it keeps happening."
                )
            ) from error
