"""Looks after the database's files: a backup each day, and nothing erased left lying about."""

import asyncio
import logging

from bot.runtime.jobs import Jobs, TryLater
from bot.runtime.scheduler import Scheduler
from bot.runtime.settings import Settings
from bot.runtime.storage.database import Database
from bot.runtime.storage.erasures import add_to_list, list_in, recorded_in
from bot.runtime.storage.rotation import DailyBackups
from bot.runtime.uptime import Time

log = logging.getLogger(__name__)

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
        self.after_erasure()  # for an erasure that a crash or a stop cut short
        await self._again_at(self._time.wall() + _AFTER_A_START)

    async def _on_deadline(self, _: int) -> None:
        """Make the day's backup if it is due. This runs hourly, so a failed one is soon retried."""
        if self._backups:
            await asyncio.to_thread(self._backups.rotate, self._time.wall())
            await self._again_at((self._time.wall() // _HOUR + 1) * _HOUR)

    async def _again_at(self, moment: float) -> None:
        async with self._database.transaction() as tx:
            await self._scheduler.set(tx, _DEADLINE, 0, moment)

    def after_erasure(self) -> None:
        self._jobs.submit("empty the write-ahead log", self._empty_log)
        self._jobs.submit("list the erasures", lambda: asyncio.to_thread(self._list_erasures))

    def _list_erasures(self) -> None:
        """Keep the list beside the database, and with the backups in case that disk is lost."""
        database = self._database.path
        erasures = recorded_in(database)
        try:
            add_to_list(list_in(database.parent, database), erasures)
            if self._backups and self._backups.makes_new:
                add_to_list(list_in(self._backups.folder, database), erasures)
        except OSError as error:
            log.warning("The list of erasures could not be written: %s", error)
            raise TryLater from error

    async def _empty_log(self) -> None:
        if not await self._database.empty_log():
            raise TryLater
