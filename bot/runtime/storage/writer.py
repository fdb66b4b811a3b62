"""The one connection that writes, on a thread of its own.

A trip to that thread costs more than most statements do, so those that return nothing travel
together. A commit costs more still, so moves that wait for the disk together share one.
"""

import asyncio
import copy
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Parameters]
Callbacks = list[Callable[[], object]]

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


def _check(task: object) -> None:
    if check := _checks.get(task):
        check()


def begin(durable: bool) -> list[Statement]:
    return [DURABLE if durable else _UNFLUSHED, ("BEGIN IMMEDIATE", ())]


def is_trouble(error: Exception) -> bool:
    """Tell whether the disk or a lock is at fault, and not the SQL or the text in a column."""
    name = getattr(error, "sqlite_errorname", "SQLITE_ERROR")
    return isinstance(error, sqlite3.OperationalError) and name != "SQLITE_ERROR"


class _Waiting(NamedTuple):
    """A whole transaction that waits for the next shared commit."""

    statements: list[Statement]
    durable: bool
    after_commit: Callbacks
    task: object
    outcome: asyncio.Future[None]

    def fail(self, error: Exception) -> None:
        if not self.outcome.cancelled():
            self.outcome.set_exception(error)

    def succeed(self) -> None:
        try:
            for callback in self.after_commit:
                callback()
        except Exception as error:
            self.fail(error)
        if not self.outcome.done():
            self.outcome.set_result(None)


class Writer:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.turn = asyncio.Lock()
        """Held by whoever uses the connection."""
        self.commit_delay = 0.0
        self._connection = connection
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Waiting] = []
        self._timer: asyncio.TimerHandle | None = None
        self._has_asked = False
        self._commits: set[asyncio.Task[None]] = set()

    async def run(self, statements: Sequence[Statement]) -> list[Row]:
        """Run the statements, and return the rows of the last."""
        _check(asyncio.current_task())
        return await asyncio.wrap_future(self._thread.submit(self._run, statements))

    async def commit_with_others(
        self, statements: list[Statement], durable: bool, after_commit: Callbacks
    ) -> None:
        """Commit the statements together with all others that are waiting by then."""
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        outcome = loop.create_future()
        self._waiting.append(_Waiting(statements, durable, after_commit, task, outcome))
        if durable or not self.commit_delay:
            self._ask_for_turn()
        elif self._timer is None:
            self._timer = loop.call_later(self.commit_delay, self._ask_for_turn)
        await outcome

    def roll_back(self) -> None:
        """Queue a rollback ahead of any later statement. It cannot be cancelled."""
        self._thread.submit(self._connection.rollback)

    async def close(self) -> None:
        """Commit what still waits, in the caller's turn, and then close."""
        await self._commit(self._take_waiting())
        self._thread.submit(self._connection.close)
        await asyncio.to_thread(self._thread.shutdown)

    def _ask_for_turn(self) -> None:
        if not self._has_asked:
            self._has_asked = True
            self._commits.add(commit := asyncio.create_task(self._commit_waiting()))
            commit.add_done_callback(self._commits.discard)

    async def _commit_waiting(self) -> None:
        async with self.turn:
            await self._commit(self._take_waiting())

    def _take_waiting(self) -> list[_Waiting]:
        if self._timer:
            self._timer.cancel()
        group, self._waiting, self._timer, self._has_asked = self._waiting, [], None, False
        return group

    async def _commit(self, group: list[_Waiting]) -> None:
        """Commit a group. If one of them is at fault, each is tried alone."""
        group = [each for each in group if not each.outcome.cancelled()]
        if not group:
            return
        statements = begin(any(each.durable for each in group))
        try:
            for each in group:
                _check(each.task)
                statements += each.statements
            await asyncio.wrap_future(self._thread.submit(self._run_whole, statements))
        except Exception as error:
            for each in group:
                if is_trouble(error):
                    each.fail(copy.copy(error))  # an error gathers the frames that it passes
                elif len(group) == 1:
                    each.fail(error)
                else:
                    await self._commit([each])
        else:
            for each in group:
                each.succeed()

    def _run_whole(self, statements: Sequence[Statement]) -> None:
        with self._connection:
            self._run(statements)

    def _run(self, statements: Sequence[Statement]) -> list[Row]:
        rows = []
        for sql, parameters in statements:
            rows = self._connection.execute(sql, parameters).fetchall()
        return rows
