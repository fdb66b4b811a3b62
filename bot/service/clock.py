"""The players' clock, which stands still while the bot is down."""

from collections.abc import Callable

from bot.storage.database import Database
from bot.storage.uptime import Uptime, load_uptime, save_uptime

BEAT = 30
"""Seconds between signs of life."""
_LONGEST_SILENCE = 3 * BEAT
"""Beyond this the bot counts as down, as when the host's network fails or their laptop sleeps."""


class Clock:
    def __init__(self, database: Database, wall: Callable[[], float]) -> None:
        self._database = database
        self.wall = wall
        self._uptime: Uptime | None = None
        self._stopped = False

    async def start(self) -> None:
        now = self.wall()
        last = await load_uptime(self._database) or Uptime(now, 0)
        self._uptime = Uptime(now, last.downtime + now - last.last_seen)
        await self.save()

    def beat(self) -> None:
        wall = self.wall()
        self._uptime = Uptime(wall, self._downtime(wall))
        self._stopped = False

    def stop(self) -> None:
        """Until the next beat."""
        self.beat()
        self._stopped = True

    async def save(self) -> None:
        if self._uptime:
            await save_uptime(self._database, self._uptime)

    def now(self) -> float:
        wall = self.wall()
        return wall - self._downtime(wall)

    def unix(self, moment: float) -> int:
        """When this clock will reach `moment`, if the bot stays up."""
        return round(moment + self._downtime(self.wall()))

    def _downtime(self, wall: float) -> float:
        if self._uptime is None:
            return 0
        last_seen, downtime = self._uptime
        return downtime + max(0, wall - last_seen - (0 if self._stopped else _LONGEST_SILENCE))
