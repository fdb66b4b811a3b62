"""Worker processes that share one queue. Each starts when it is first needed."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from bot.backgammon.engine.worker.job_queue import JobQueue, Priority
from bot.backgammon.engine.worker.supervisor import Supervisor
from bot.backgammon.rules import Variant

K = TypeVar("K")
T = TypeVar("T")

Progress = Callable[[int, int], None]
"""Called on the event loop with the jobs done and the jobs in all."""


class _Worker(NamedTuple):
    supervisor: Supervisor
    # One thread keeps jobs apart even when a caller is cancelled half-way through its own.
    thread: ThreadPoolExecutor


class WorkerPool:
    def __init__(self, size: int, niceness: int, seconds: float) -> None:
        self._workers = [
            _Worker(Supervisor(niceness, seconds), ThreadPoolExecutor(1, "engine"))
            for _ in range(size)
        ]
        self._queue = JobQueue(size)

    @property
    def pids(self) -> list[int]:
        return [pid for worker in self._workers if (pid := worker.supervisor.pid)]

    async def run(
        self, priority: Priority, job: Callable[..., T], variant: Variant, *arguments: object
    ) -> T:
        """Run `job(evaluator, *arguments)` in the first worker that is free."""
        async with self._queue.turn(priority) as number:
            supervisor, thread = self._workers[number]
            reply: T = await asyncio.get_running_loop().run_in_executor(
                thread, supervisor.run, job, variant, *arguments
            )
            return reply

    async def run_each(
        self,
        priority: Priority,
        job: Callable[..., T],
        variant: Variant,
        arguments: Mapping[K, tuple[Any, ...]],
        at_once: int,
        progress: Progress | None,
    ) -> dict[K, T]:
        """Run many jobs. Each queues anew, so long tasks take turns and urgent ones overtake."""
        waiting = iter(arguments.items())
        replies: dict[K, T] = {}

        async def work() -> None:
            for key, its_own in waiting:
                replies[key] = await self.run(priority, job, variant, *its_own)
                if progress:
                    progress(len(replies), len(arguments))

        tasks = [asyncio.create_task(work()) for _ in self._workers[:at_once]]
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()
        await self._stop_spares()
        return replies

    def close(self) -> None:
        for worker in self._workers:
            worker.supervisor.close()

    async def _stop_spares(self) -> None:
        """Gives back the memory of every idle worker but the first."""
        for number in self._queue.idle - {0}:
            supervisor, thread = self._workers[number]
            await asyncio.get_running_loop().run_in_executor(thread, supervisor.stop)
