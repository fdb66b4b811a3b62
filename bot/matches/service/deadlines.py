"""What happens to a match when nobody acts. Only here is anyone ruled out of time."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from bot.backgammon.rules import Forfeit, Format, Stop
from bot.backgammon.rules.chouette import TEAM
from bot.matches.model import timing
from bot.matches.model.challenge import Challenge
from bot.matches.model.clock import State
from bot.matches.model.events import EventKind
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.autoplay import AutoPlay
from bot.matches.service.chouette import ChouetteTurns
from bot.matches.service.requests import DamagedMatch, NoSuchMatch
from bot.matches.service.store import DEADLINE, MatchStore
from bot.matches.service.taps import Taps
from bot.runtime.jobs import TryLater
from bot.runtime.scheduler import Scheduler
from bot.runtime.uptime import Uptime

_AT_ONCE = 4
"""Thousands may fall due together, and moves need the database too."""


class Connection:
    """The way by which players' actions arrive. This one is direct, as in a terminal."""

    async def caught_up(self, server_id: int, moment: float, people: Collection[int] = ()) -> bool:
        """Wait until all that was sent before `moment` has arrived, and that of `people` is done.

        Return False if the server is cut off.
        """
        return True

    async def silenced_until(self, table: Table) -> float | None:
        """Return the Unix time at which a moderator's timeout of the side on the clock ends."""
        return None


DIRECT = Connection()


class Deadlines:
    def __init__(
        self,
        store: MatchStore,
        autoplay: AutoPlay,
        taps: Taps,
        uptime: Uptime,
        scheduler: Scheduler,
        chouettes: ChouetteTurns,
    ) -> None:
        self._store = store
        self._autoplay = autoplay
        self._taps = taps
        self._chouettes = chouettes
        self._uptime = uptime
        self._scheduler = scheduler
        self._slots = asyncio.Semaphore(_AT_ONCE)

    async def settle(self, match_id: int, at: float) -> None:
        """Rule on a clock that had run out before a request made `at` a moment."""
        await self._taps.settled(match_id)
        clock = (await self._store.table(match_id)).clock
        if clock and clock.is_running and clock.is_out(at):
            await self._scheduler.settle(DEADLINE, match_id)

    async def expire(self, table: Table) -> None:
        """Close an abandoned match, whose lock the caller holds. A session keeps its games."""
        has_points = table.match.results or (table.chouette and any(table.chouette.scores))
        if table.terms.format is Format.SESSION and has_points:
            await self._rule(table, Entry(Stop(None, at_once=True), None, Cause.RULING, 0))
        else:
            await self._store.save(table, timing.closed(table, Status.EXPIRED))

    async def on_deadline(self, connection: Connection, match_id: int) -> None:
        with suppress(DamagedMatch, NoSuchMatch):
            async with self._slots:
                item = await self._store.find(match_id)
            server_id = item.place.server_id
            now = self._uptime.now(server_id)
            if isinstance(item, Table) and (clock := item.clock) and clock.is_running:
                if clock.is_out(now):
                    await self._time_is_up(connection, item)
                    return
                if clock.alarm_at <= now:
                    await self._checkpoint(connection, item)
                    return
            async with self._slots, self._store.locked(match_id) as item:
                now = self._uptime.now(server_id)
                if item.alarm_at is None or item.alarm_at > now:
                    await self._store.reset_alarm(item)
                elif isinstance(item, Challenge):
                    await self._store.save(item, replace(item, status=Status.LAPSED))
                else:
                    await self._time_passed(item, now)

    async def _checkpoint(self, connection: Connection, seen: Table) -> None:
        """Remind the side on turn, if it can play. A timeout leaves no trace once it is lifted."""
        silenced = await connection.silenced_until(seen)
        async with self._slots, self._store.locked_table(seen.id) as table:
            clock = table.clock
            if clock is None or clock != seen.clock:
                await self._store.reset_alarm(table)
            elif not await self._excused(table, silenced):
                new = replace(table, clock=clock._replace(reminded=True))
                # A match clock is in plain sight, so it needs no reminder.
                save = self._store.save_quietly if clock.control.bank else self._store.save
                await save(table, new)

    async def _excused(self, table: Table, silenced: float | None) -> bool:
        """Give the turn back if its side was timed out or shut out. Return whether it was."""
        clock, server_id = table.clock, table.place.server_id
        assert clock is not None
        # A moderator who plays in a locked thread starts a clock that nobody else can stop.
        if await self._store.has_lost_channel(table.id):
            await self._store.save_quietly(table, replace(table, clock=clock.unspent()))
            return True
        if silenced is None or (table.chouette and table.to_act is TEAM):
            return False
        if (until := self._uptime.moment(server_id, silenced)) <= clock.since:
            return False
        await self._store.save(table, timing.silenced(table, self._uptime.now(server_id), until))
        return True

    async def _time_is_up(self, connection: Connection, seen: Table) -> None:
        """Rule on a clock, once sure that no action is on its way and that its side could act."""
        clock, server_id = seen.clock, seen.place.server_id
        assert clock is not None
        people = [person.id for person in seen.people]
        is_heard, silenced = await asyncio.gather(
            connection.caught_up(server_id, clock.deadline(clock.since), people),
            connection.silenced_until(seen),
        )
        await self._taps.settled(seen.id)
        async with self._slots, self._store.locked_table(seen.id) as table:
            if not self._uptime.is_steady(server_id):
                return
            now = self._uptime.now(server_id)
            if table.clock != clock or not clock.is_out(now):
                await self._store.reset_alarm(table)
            elif not is_heard:
                raise TryLater
            elif table.chouette and table.to_act is TEAM:
                await self._chouettes.time_is_up(table, now)
            elif await self._excused(table, silenced):
                return
            elif table.conditions.forfeits_on_time:
                loss = Forfeit(clock.color, on_time=True)
                await self._rule(table, Entry(loss, clock.color, Cause.RULING, 0))
            else:
                await self._store.save(table, replace(table, clock=clock.overdue()))

    async def _time_passed(self, table: Table, now: float) -> None:
        clock = table.clock
        assert clock is not None
        match clock.state:
            case State.RUNNING:  # it fell due while this waited for the lock
                raise TryLater
            case State.PAUSED | State.WAITING:
                clock = clock.released(now)
            case State.AWAY:
                clock = clock.back(clock.color, now)
            case State.STARTING | State.OVERDUE | State.UNSEEN | State.CALLED:
                await self.expire(table)
                return
        await self._store.save(table, replace(table, clock=clock), kind=EventKind.RESUMED)

    async def _rule(self, table: Table, entry: Entry) -> None:
        entry = entry._replace(event_id=table.progress.event_id)
        now = self._uptime.now(table.place.server_id)
        await self._store.save(table, *await self._autoplay.play(table, entry, now))
