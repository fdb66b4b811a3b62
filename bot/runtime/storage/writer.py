"""The one connection that writes, on a thread of its own.

A trip to that thread costs more than most statements do, so those that return nothing travel
together, and a move is saved in one.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Parameters]

DURABLE: Statement = ("PRAGMA synchronous = FULL", ())
_UNFLUSHED: Statement = ("PRAGMA synchronous = NORMAL", ())

_checks: dict[object, Callable[[], None]] = {}
"""By task, and not in a context variable, which the jobs that a task starts would inherit."""


@contextmanager
def writing_only_if(check: Callable[[], None]) -> Iterator[None]:
    """Call `check` before each of this task's writes. It raises to refuse one."""
    task = asyncio.current_task()
    _checks[task] = check
    try:
        yield
    finally:
        del _checks[task]


class Writer:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, "writer")

    async def run(self, statements: Sequence[Statement]) -> list[Row]:
        """Run the statements, and return the rows of the last."""
        if check := _checks.get(asyncio.current_task()):
            check()
        return await asyncio.wrap_future(self._thread.submit(self._run, statements))

    def roll_back(self) -> None:
        """Queue a rollback ahead of any later statement. It cannot be cancelled."""
        self._thread.submit(self._connection.rollback)

    async def close(self) -> None:
        self._thread.submit(self._connection.close)
        await asyncio.to_thread(self._thread.shutdown)

    def _run(self, statements: Sequence[Statement]) -> list[Row]:
        rows = []
        for sql, parameters in statements:
            rows = self._connection.execute(sql, parameters).fetchall()
        return rows


class Transaction:
    def __init__(self, writer: Writer, durable: bool) -> None:
        self._writer = writer
        self._queued = [DURABLE if durable else _UNFLUSHED, ("BEGIN IMMEDIATE", ())]
        self.after_commit: list[Callable[[], object]] = []
        """Called in order once the disk has agreed, and never otherwise."""

    def queue(self, sql: str, parameters: Parameters = ()) -> None:
        """Add a statement that runs, and may fail, with the next `execute` or the commit."""
        self._queued.append((sql, parameters))

    def queue_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._queued += [(sql, row) for row in rows]

    async def execute(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        statements, self._queued = [*self._queued, (sql, parameters)], []
        return await self._writer.run(statements)
