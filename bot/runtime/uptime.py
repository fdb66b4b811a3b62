"""The time that counts against players, which stands still whenever they could not have played."""

import math
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from bot.runtime.storage import uptime as stored
from bot.runtime.storage.database import Database

_LATE = 3
"""Seconds. A wake-up later than this means that the process was frozen, as on a sleeping laptop."""


class Time(NamedTuple):
    wall: Callable[[], float]
    """Unix time, for dates. It may jump, so no player's time is measured with it."""
    monotonic: Callable[[], float]


class Uptime:
    """Each server has its own, since one can be cut off while the others play on."""

    def __init__(self, database: Database, time: Time) -> None:
        self.on_back: Callable[[Collection[int] | None, float], None] = lambda *_: None
        """Told which servers' time runs again, None meaning all, and after how many seconds."""
        self._database = database
        self._time = time
        self._seconds = 0.0
        self._read_at = 0.0
        self._expected_by = math.inf
        self._halted_by = {"start"}
        self._halted_at = time.monotonic()
        self._behind: dict[int, float] = {}
        self._stopped: dict[int, tuple[float, set[str]]] = {}
        """For each server that stands still, its time and the reasons."""
        self._unsaved: set[int] = set()

    async def load(self) -> None:
        self._seconds, behind, saved_at = await stored.load(self._database)
        self._behind = dict(behind)
        if saved_at is not None:
            self._halted_at = self._time.monotonic() - (self._time.wall() - saved_at)

    async def save(self) -> None:
        seconds, servers = self._bots_own(), self._unsaved | set(self._stopped)
        behind = {s: seconds - self._on(s, seconds) for s in servers}
        self._unsaved = set()
        try:
            await stored.save(self._database, stored.Saved(seconds, behind, self._time.wall()))
        except BaseException:
            self._unsaved |= servers
            raise

    def now(self, server_id: int) -> float:
        return self._on(server_id, self._bots_own())

    def unix(self, server_id: int, moment: float) -> int:
        """When the server's uptime will reach `moment`, if nothing stops it."""
        return round(self._time.wall() + moment - self.now(server_id))

    def is_running(self, server_id: int) -> bool:
        return not self._halted_by and server_id not in self._stopped

    def is_halted_by(self, reason: str) -> bool:
        return reason in self._halted_by

    def halt(self, reason: str) -> None:
        """Stops every server's time, until each reason is lifted."""
        self._bots_own()
        if not self._halted_by:
            self._halted_at = self._read_at
        self._halted_by.add(reason)

    def lift(self, reason: str) -> None:
        self._bots_own()
        was_halted = bool(self._halted_by)
        self._halted_by.discard(reason)
        if was_halted and not self._halted_by:
            self.on_back(None, self._read_at - self._halted_at)

    def stop(self, server_ids: Iterable[int], reason: str, ago: float = 0) -> None:
        """An outage may be noticed late, so it can be dated `ago` seconds back."""
        for server_id in server_ids:
            stood_at = self.now(server_id) - ago
            self._stopped.setdefault(server_id, (stood_at, set()))[1].add(reason)

    def resume(self, server_ids: Iterable[int], reason: str) -> None:
        back: dict[int, float] = {}
        for server_id in self._stopped.keys() & server_ids:
            stood_at, reasons = self._stopped[server_id]
            reasons.discard(reason)
            if not reasons:
                del self._stopped[server_id]
                back[server_id] = self.now(server_id) - stood_at
                self._behind[server_id] = self._seconds - stood_at
        if back:
            self._unsaved.update(back)
            self.on_back(back.keys(), max(back.values()))

    def expect_wake_up(self, seconds: float) -> None:
        self._bots_own()
        self._expected_by = self._read_at + seconds + _LATE

    def _on(self, server_id: int, seconds: float) -> float:
        if server_id in self._stopped:
            return self._stopped[server_id][0]
        return seconds - self._behind.get(server_id, 0)

    def _bots_own(self) -> float:
        last, self._read_at = self._read_at, self._time.monotonic()
        if self._halted_by:
            return self._seconds
        if self._read_at <= self._expected_by:
            self._seconds += self._read_at - last
        else:
            self.on_back(None, self._read_at - last)
        return self._seconds
