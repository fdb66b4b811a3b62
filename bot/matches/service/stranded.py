"""A match whose channel is deleted or locked waits to be carried on, so no loss is escaped."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.backgammon.rules import Refusal
from bot.matches.model import timing
from bot.matches.model.clock import LONGEST_PAUSE, Clock
from bot.matches.model.conditions import DAY
from bot.matches.model.events import EventKind
from bot.matches.model.place import Place
from bot.matches.model.table import Table
from bot.matches.service.boards import Boards
from bot.matches.service.deadlines import Deadlines
from bot.matches.service.moderation import Moderation
from bot.matches.service.requests import DamagedMatch, MatchOver, Request, seat_of
from bot.matches.service.starting import ChannelBusy
from bot.matches.service.store import MatchStore
from bot.matches.store import stranded
from bot.matches.store.stranded import DEADLINE
from bot.runtime.i18n import Message
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage import deadlines as stored_deadlines
from bot.runtime.storage.database import Conflict, Database
from bot.runtime.uptime import Uptime

TIME_TO_CARRY_ON = 7 * DAY
_NOTICE = "stranded notice"


class Stranded:
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        moderation: Moderation,
        deadlines: Deadlines,
        boards: Boards,
        uptime: Uptime,
        scheduler: Scheduler,
    ) -> None:
        self.tell_players: Callable[[Table, int], Awaitable[object]] | None = None
        """Given the match and its `until`. It is tried until it returns."""
        self._database = database
        self._store = store
        self._moderation = moderation
        self._deadlines = deadlines
        self._boards = boards
        self._uptime = uptime
        self._scheduler = scheduler
        scheduler.handle(DEADLINE, self._on_deadline)
        scheduler.handle(_NOTICE, self._on_notice)

    async def places_in_use(self) -> list[Place]:
        return await stranded.places_in_use(self._database)

    async def of_player(self, server_id: int, player_id: int) -> list[int]:
        return await stranded.of_player(self._database, server_id, player_id)

    async def until(self, match_id: int) -> int | None:
        """The Unix time by which it must be carried on, if it has lost its channel."""
        deadline = await stored_deadlines.find(self._database, DEADLINE, match_id)
        return self._uptime.unix(deadline.clock, deadline.due_at) if deadline else None

    async def channel_lost(self, channel_id: int) -> None:
        """With its threads. Challenges are withdrawn, and practice positions dropped."""
        for match_id in await self._store.rows.open_under(channel_id):
            if not await self._strand(match_id, channel_id):
                # A channel and its threads are reported gone at the same moment.
                with suppress(MatchOver):
                    await self._moderation.call_off(match_id)

    async def channel_back(self, channel_id: int) -> None:
        match_id = await self._store.open_id_in(channel_id)
        if match_id and await self.until(match_id):
            async with self._store.locked_table(match_id) as table:
                if table.is_open and await self.until(match_id):
                    now = self._uptime.now(table.place.server_id)
                    back = _waiting(table, now)
                    if back.is_paused and back.conditions.refereed:
                        back = timing.waiting(back, now)  # others wait for this result
                    await self._save_resumed(table, back)

    async def carry_on(self, request: Request, place: Place) -> Table:
        """The front end has made sure that both players can play in `place`."""
        await self._require_stranded(await self._store.table(request.match_id), request)
        await self._forget_board(request.match_id)
        async with self._store.locked_table(request.match_id) as table:
            await self._require_stranded(table, request)
            now = self._uptime.now(place.server_id)
            back = timing.arrived(_waiting(table, now), seat_of(table, request), now)
            try:
                moved = replace(back, place=place)
                return await self._save_resumed(table, moved, request.event_id)
            except Conflict:
                raise ChannelBusy from None

    async def move(self, match_id: int, place: Place, notice: float) -> None:
        """With nobody asking. A paused clock waits `notice` seconds at most for its players."""
        await self._forget_board(match_id)
        async with self._store.locked_table(match_id) as table:
            if table.is_open and await self.until(match_id):
                now = self._uptime.now(place.server_id)
                back = _waiting(table, now)
                if back.is_paused:
                    back = timing.waiting(back, now, notice)
                await self._save_resumed(table, replace(back, place=place))

    async def _forget_board(self, match_id: int) -> None:
        """The old message is out of reach, so the next board must not be an edit of it."""
        shown = await self._boards.latest(match_id)
        await self._boards.mark_shown(match_id, shown._replace(message_id=None))

    async def _require_stranded(self, table: Table, request: Request) -> None:
        seat_of(table, request)
        if await self.until(table.id) is None:
            raise Refusal(Message("That match has a channel again."))

    async def _strand(self, match_id: int, channel_id: int) -> bool:
        """False for what is not worth keeping."""
        with suppress(DamagedMatch):
            async with self._store.locked(match_id) as table:
                if channel_id not in (table.place.channel_id, table.place.parent_id):
                    return True  # it has just moved
                if not isinstance(table, Table) or not table.is_open or _is_practice(table):
                    return False
                if await self.until(match_id) is None:
                    await self._save_stranded(table)
                return True
        return False

    async def _save_stranded(self, table: Table) -> None:
        server_id = table.place.server_id
        now = self._uptime.now(server_id)
        clock = _waiting(table, now).clock
        clock = clock and _stopped(clock, now)
        due = now + TIME_TO_CARRY_ON
        if clock and not clock.is_held:
            due = min(due, clock.expires_at)
        async with self._database.transaction() as tx:
            await self._store.write_clock(tx, table, replace(table, clock=clock))
            await self._scheduler.set(tx, DEADLINE, table.id, due, server_id)
            await self._scheduler.set(tx, _NOTICE, table.id, now, server_id)

    async def _save_resumed(self, old: Table, new: Table, request_id: int | None = None) -> Table:
        if new.clock:  # until the board is shown
            new = replace(new, clock=new.clock.stopped(self._uptime.now(new.place.server_id)))
        kind = EventKind.CHANGED if new.is_paused or not new.clock else EventKind.RESUMED
        async with self._database.transaction() as tx:
            await self._scheduler.set(tx, DEADLINE, old.id, None)
            return await self._store.write(tx, old, new, request_id=request_id, kind=kind)

    async def _on_notice(self, match_id: int) -> None:
        with suppress(DamagedMatch):
            table, until = await self._store.table(match_id), await self.until(match_id)
            if self.tell_players and table.is_open and until:
                await self.tell_players(table, until)

    async def _on_deadline(self, match_id: int) -> None:
        with suppress(DamagedMatch):
            async with self._store.locked_table(match_id) as table:
                server_id = table.place.server_id
                if not table.is_open or await self.until(match_id) is None:
                    return
                # Moderators can play on in a locked thread.
                due = table.clock.since + TIME_TO_CARRY_ON if table.clock else 0
                if due > self._uptime.now(server_id):
                    async with self._database.transaction() as tx:
                        await self._scheduler.set(tx, DEADLINE, match_id, due, server_id)
                else:
                    await self._deadlines.expire(table)


def _is_practice(table: Table) -> bool:
    return table.computer is not None and table.origin.kind != "challenge"


def _waiting(table: Table, now: float) -> Table:
    """Hold a live clock for both players, or one of them could pick the moment that it restarts."""
    clock = table.clock
    if clock is None or clock.is_held or clock.is_out(now) or not clock.control.is_live:
        return table
    return timing.waiting(table, now, LONGEST_PAUSE) if timing.is_timed(table) else table


def _stopped(clock: Clock, now: float) -> Clock:
    """Stop the clock with a whole turn on it. A player who was out of time stays so."""
    if clock.is_held or clock.is_out(now):
        return clock.stopped(now)
    return clock.new_turn(clock.color, now)
