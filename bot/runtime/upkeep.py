"""Looks after the database's files: a backup each day, and nothing erased left lying about."""

import asyncio

from bot.runtime.jobs import Jobs, TryLater
from bot.runtime.scheduler import Scheduler
from bot.runtime.settings import Settings
from bot.runtime.storage.backup import empty_log
from bot.runtime.storage.database import Database
from bot.runtime.storage.rotation import DailyBackups
from bot.runtime.uptime import Time

_DEADLINE = "upkeep"
_HOUR = 3600
_AFTER_A_START = 5 * 60
"""A start has boards to catch up on first."""


class Upkeep:
    def __init__(self, database: Database, time: Time, scheduler: Scheduler, jobs: Jobs) -> None:
        self._database = database
        self._time = time
        self._scheduler = scheduler
        self._jobs = jobs
        self._backups: DailyBackups | None = None
        scheduler.handle(_DEADLINE, self._on_deadline)

    async def start(self, settings: Settings) -> None:
        self._backups = DailyBackups.from_settings(settings)
        self.empty_log_soon()  # for an erasure that a crash or a stop cut short
        await self._again_at(self._time.wall() + _AFTER_A_START)

    async def _on_deadline(self, _: int) -> None:
        """Hourly, so that a backup that failed is soon tried again."""
        if self._backups:
            await asyncio.to_thread(self._backups.rotate, self._time.wall())
            await self._again_at((self._time.wall() // _HOUR + 1) * _HOUR)

    async def _again_at(self, moment: float) -> None:
        async with self._database.transaction() as tx:
            await self._scheduler.set(tx, _DEADLINE, 0, moment)

    def empty_log_soon(self) -> None:
        self._jobs.submit("empty the write-ahead log", self._empty_log)

    async def _empty_log(self) -> None:
        if not await asyncio.to_thread(empty_log, self._database.path):
            raise TryLater
