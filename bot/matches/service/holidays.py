"""Stops a player's clocks in their slow matches, on every server, while they are away."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.backgammon.rules import Color, Refusal
from bot.matches.model.clock import Clock, State
from bot.matches.model.conditions import DAY
from bot.matches.model.events import EventKind
from bot.matches.model.holidays import allowance_left, away_until, stops_clock
from bot.matches.model.table import Table
from bot.matches.service.requests import DamagedMatch
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.store import MatchStore
from bot.matches.store import holidays as stored
from bot.runtime.i18n import Message
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time, Uptime


class Absence(NamedTuple):
    until: float | None
    """The Unix time at which the player is back, if they are away."""
    allowance: float
    """The seconds that they will then have left."""


class Holidays:
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        players: PlayerLocks,
        scheduler: Scheduler,
        uptime: Uptime,
        time: Time,
    ) -> None:
        self._database = database
        self._store = store
        self._players = players
        self._scheduler = scheduler
        self._uptime = uptime
        self._time = time
        scheduler.handle(stored.CHANGED, self._update_clocks)

    async def absence(self, player_id: int) -> Absence:
        holidays, now = await stored.of_player(self._database, player_id), self._time.wall()
        until = away_until(holidays, now)
        return Absence(until, allowance_left(holidays, until or now))

    async def begin(self, player_id: int, until: float) -> None:
        """Go away until a Unix time, or change the end of a holiday that has begun."""
        await self._change(player_id, until)

    async def end(self, player_id: int) -> None:
        if (await self.absence(player_id)).until:
            await self._change(player_id, None)

    async def count_unstopped(self, player_id: int) -> int:
        """Count the matches in which an absent player can still lose on time."""
        count = 0
        for match_id in await self._store.open_for(player_id):
            with suppress(DamagedMatch):
                table = await self._store.find(match_id)
                if isinstance(table, Table) and table.clock and table.computer is None:
                    color, clock = table.color_of(player_id), table.clock
                    now = self._uptime.now(table.place.server_id)
                    is_overdue = clock.color is color and clock.is_out(now)
                    count += color is not None and (is_overdue or clock.away[color] <= now)
        return count

    async def applied(self, table: Table, clock: Clock, color: Color) -> Clock:
        """Return the clock with a side's holiday on it. A team is away while all of it is."""
        if not stops_clock(table.conditions):
            return clock
        ends = [(await self.absence(person)).until or 0 for person in table.deciders(color)]
        server_id = table.place.server_id
        now = self._uptime.now(server_id)
        if until := min(ends, default=0):
            return clock.away_until(color, self._uptime.moment(server_id, until), now)
        return clock.back(color, now)

    async def _change(self, player_id: int, until: float | None) -> None:
        # The lock keeps a match from starting between the change and the look at their matches.
        async with self._players.seating([player_id]):
            holidays, now = await stored.of_player(self._database, player_id), self._time.wall()
            if until is not None and until - now > (left := allowance_left(holidays, now)):
                raise Refusal(
                    Message(
                        "That is too long. You can be away for 30 days a year. Days left: {days}.",
                        days=int(left // DAY),
                    )
                )
            async with self._database.transaction() as tx:
                stored.replace_current(tx, player_id, now, until)
                await self._scheduler.set(tx, stored.CHANGED, player_id, now)
        await self._scheduler.settle(stored.CHANGED, player_id)

    async def _update_clocks(self, player_id: int) -> None:
        for match_id in await self._store.open_for(player_id):
            with suppress(DamagedMatch):
                async with self._store.locked(match_id) as table:
                    if isinstance(table, Table):
                        await self._update_clock(table, player_id)

    async def _update_clock(self, table: Table, player_id: int) -> None:
        old, color = table.clock, table.color_of(player_id)
        if old is None or color is None or (clock := await self.applied(table, old, color)) == old:
            return
        new = replace(table, clock=clock)
        if clock.state is State.AWAY and clock.color is color:
            await self._store.save(table, new)
        elif clock.state is not old.state:
            await self._store.save(table, new, kind=EventKind.RESUMED)
        else:  # a new board would take the other side's buttons away
            await self._store.save_quietly(table, new)
