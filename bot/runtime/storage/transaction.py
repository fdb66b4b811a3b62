"""Statements that are committed together or not at all, and what follows their commit."""

from collections.abc import Iterable

from bot.runtime.storage.writer import Callbacks, Parameters, Row, Statement, Writer, begin


class Transaction:
    def __init__(self, writer: Writer, durable: bool) -> None:
        self._writer = writer
        self._durable = durable
        self._has_turn = False
        self._queued: list[Statement] = []
        self.after_commit: Callbacks = []
        """Called in order once the disk has agreed, and never otherwise."""

    def queue(self, sql: str, parameters: Parameters = ()) -> None:
        """Add a statement that runs, and may fail, with the next `execute` or the commit."""
        self._queued.append((sql, parameters))

    def queue_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        self._queued += [(sql, row) for row in rows]

    async def execute(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        await self.take_turn()
        statements, self._queued = [*self._queued, (sql, parameters)], []
        return await self._writer.run(statements)

    async def take_turn(self) -> None:
        """Hold off every other write until this transaction ends."""
        if not self._has_turn:
            await self._writer.turn.acquire()
            self._has_turn = True
            self._queued[:0] = begin(self._durable)

    async def commit(self) -> None:
        if not self._has_turn:
            await self._writer.commit_with_others(self._queued, self._durable, self.after_commit)
            return
        await self.execute("COMMIT")
        self._end_turn()
        for callback in self.after_commit:
            callback()

    def close(self) -> None:
        """Roll back whatever has not been committed."""
        if self._has_turn:
            self._end_turn()
            self._writer.roll_back()

    def _end_turn(self) -> None:
        self._has_turn = False
        self._writer.turn.release()
