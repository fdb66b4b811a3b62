"""The time that counts against players, which stands still whenever they could not have played."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from bot.runtime.storage import uptime as stored
from bot.runtime.storage.database import Database

OFF = "off"
"""Why the uptime is halted before the bot is ready, and once it is shutting down."""
_LATE = 3
"""Seconds. A wake-up later than this means that the process was frozen, as on a sleeping laptop."""
_UNNOTICED = 3
"""Seconds that Discord waits for an answer. A shorter delay that lost nothing is no break."""


class Time(NamedTuple):
    wall: Callable[[], float]
    """Unix time, for dates. It may jump, so no player's time is measured with it."""
    monotonic: Callable[[], float]


class Break(NamedTuple):
    """A stretch of time in which the bot did not answer."""

    seconds: float
    lossy: bool
    """What players did meanwhile is lost, and not merely late."""


class Uptime:
    """Counts each server's time. One server can be cut off while the others play on."""

    def __init__(self, time: Time) -> None:
        self.breaks: dict[int | None, Break] = {}
        """Those that have ended and that the players have yet to hear of. None is every server."""
        self._time = time
        self._seconds = 0.0
        self._read_at = 0.0
        self._expected_by = math.inf
        self._halted_by = {OFF}
        self._halted_at = time.monotonic()
        self._behind: dict[int, float] = {}
        self._stopped: dict[int, tuple[float, set[str]]] = {}
        """For each server that stands still, its time and the reasons."""
        self._unsaved: set[int] = set()

    async def load(self, database: Database) -> None:
        self._seconds, behind, saved_at = await stored.load(database)
        self._behind = dict(behind)
        if saved_at is not None:
            self._halted_at = self._time.monotonic() - (self._time.wall() - saved_at)

    async def save(self, database: Database) -> None:
        seconds, servers = self._bots_own(), self._unsaved | set(self._stopped)
        behind = {s: seconds - self._on(s, seconds) for s in servers}
        self._unsaved = set()
        try:
            await stored.save(database, stored.Saved(seconds, behind, self._time.wall()))
        except BaseException:
            self._unsaved |= servers
            raise

    def now(self, server_id: int) -> float:
        return self._on(server_id, self._bots_own())

    def unix(self, server_id: int, moment: float) -> int:
        """Return the Unix time at which the server reaches `moment`, if nothing stops it."""
        return round(self._time.wall() + moment - self.now(server_id))

    def moment(self, server_id: int, unix: float) -> float:
        """Return the server's uptime at a Unix time, if nothing stops it."""
        return self.now(server_id) + unix - self._time.wall()

    def is_steady(self, server_id: int) -> bool:
        """Tell whether the server's time runs, and its last break has been dealt with."""
        self._bots_own()
        is_stopped = self._halted_by or server_id in self._stopped
        return not (is_stopped or None in self.breaks or server_id in self.breaks)

    def is_halted_by(self, reason: str) -> bool:
        return reason in self._halted_by

    def halt(self, reason: str) -> None:
        """Stop every server's time, until each reason is lifted."""
        self._bots_own()
        if not self._halted_by:
            self._halted_at = self._read_at
        self._halted_by.add(reason)

    def lift(self, reason: str) -> None:
        self._bots_own()
        if self._halted_by == {reason}:
            self._note_break(None, self._read_at - self._halted_at, lossy=True)
        self._halted_by.discard(reason)

    def stop(self, server_ids: Iterable[int], reason: str) -> None:
        for server_id in server_ids:
            self._stopped.setdefault(server_id, (self.now(server_id), set()))[1].add(reason)

    def resume(
        self, server_ids: Iterable[int], reason: str, *, lossy: bool = True, unnoticed: float = 0
    ) -> None:
        """Let time run again. The outage began `unnoticed` seconds before it was stopped."""
        for server_id in self._stopped.keys() & server_ids:
            stood_at, reasons = self._stopped.pop(server_id)
            stood_at -= unnoticed
            reasons.discard(reason)
            if reasons:
                self._stopped[server_id] = stood_at, reasons
                continue
            seconds = self.now(server_id) - stood_at
            self._behind[server_id] = self._seconds - stood_at
            self._unsaved.add(server_id)
            if lossy or seconds > _UNNOTICED:
                self._note_break(server_id, seconds, lossy=lossy)

    def expect_wake_up(self, seconds: float) -> None:
        self._bots_own()
        self._expected_by = self._read_at + seconds + _LATE

    def _note_break(self, server_id: int | None, seconds: float, *, lossy: bool) -> None:
        earlier = self.breaks.get(server_id, Break(0, lossy=False))
        self.breaks[server_id] = Break(earlier.seconds + seconds, earlier.lossy or lossy)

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
            self._note_break(None, self._read_at - last, lossy=False)
        return self._seconds
