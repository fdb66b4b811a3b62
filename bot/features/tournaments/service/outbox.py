"""What tournaments have yet to show. The front end is told of each change, and reports back."""

from collections.abc import Callable

from bot.features.tournaments.model.edition import Edition
from bot.features.tournaments.model.notices import Notice
from bot.features.tournaments.store import editions, notices
from bot.runtime.jobs import Jobs
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time

_RETRY = "tournament posts"


class Outbox:
    def __init__(self, database: Database, scheduler: Scheduler, jobs: Jobs, time: Time) -> None:
        self.on_change: Callable[[int], object] = lambda _: None
        """Given an edition's ID."""
        self._database = database
        self._scheduler = scheduler
        self._jobs = jobs
        self._time = time
        scheduler.handle(_RETRY, self._retry)

    def catch_up(self) -> None:
        async def hand_over() -> None:
            for edition_id in await editions.unpublished(self._database):
                self.on_change(edition_id)

        self._jobs.submit(_RETRY, hand_over)

    async def unposted(self, edition_id: int) -> list[Notice]:
        return await notices.unposted(self._database, edition_id)

    async def mark_posted(self, notice: Notice) -> None:
        async with self._database.transaction() as tx:
            await notices.mark_posted(tx, notice)

    async def mark_shown(self, edition: Edition, message_id: int | None) -> None:
        await editions.mark_shown(self._database, edition.id, edition.revision, message_id)

    async def retry_in(self, edition_id: int, seconds: float) -> None:
        async with self._database.transaction() as tx:
            await self._scheduler.set(tx, _RETRY, edition_id, self._time.wall() + seconds)

    async def _retry(self, edition_id: int) -> None:
        self.on_change(edition_id)
