"""A match whose channel is lost waits to be carried on, so no loss is escaped."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.backgammon.rules import Refusal
from bot.matches.model import timing
from bot.matches.model.access import ChannelFacts, can_write_in
from bot.matches.model.clock import LONGEST_PAUSE, Clock
from bot.matches.model.conditions import DAY
from bot.matches.model.events import EventKind
from bot.matches.model.place import Place
from bot.matches.model.seats import Player, deciders_of
from bot.matches.model.stranded import LostChannel
from bot.matches.model.table import Table
from bot.matches.service.boards import Boards
from bot.matches.service.deadlines import Deadlines
from bot.matches.service.moderation import Moderation
from bot.matches.service.requests import DamagedMatch, MatchOver, NoSuchMatch, Request, side_in
from bot.matches.service.starting import ChannelBusy
from bot.matches.service.store import MatchStore
from bot.matches.store import stranded
from bot.runtime.i18n import Message
from bot.runtime.outbox import Outbox
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Conflict, Database, Transaction
from bot.runtime.uptime import Uptime

TIME_TO_CARRY_ON = 7 * DAY
STRANDED = "stranded"
"""The kind of such a match's deadline, and of the word to its players in the outbox."""

ChannelsOf = Callable[[int], Awaitable[ChannelFacts | None]]
"""Looks up a member's rights. None means that they have left the server."""


class CannotPlayThere(Refusal):
    def __init__(self, player: Player) -> None:
        super().__init__(Message("Choose a channel that you can both write in."))
        self.player = player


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
        outbox: Outbox,
    ) -> None:
        self._outbox = outbox
        self._database = database
        self._store = store
        self._moderation = moderation
        self._deadlines = deadlines
        self._boards = boards
        self._uptime = uptime
        self._scheduler = scheduler
        scheduler.handle(STRANDED, self._on_deadline)

    async def places_in_use(self) -> list[Place]:
        return await stranded.places_in_use(self._database)

    async def of_player(self, server_id: int, player_id: int) -> list[int]:
        return await stranded.of_player(self._database, server_id, player_id)

    async def of(self, match_id: int) -> LostChannel | None:
        return await stranded.load(self._database, match_id)

    async def channel_lost(
        self, channel_id: int, *, was_public: bool, with_threads: bool = True
    ) -> None:
        """Set aside a channel's match, and `with_threads` those of its threads.

        Challenges are withdrawn, and practice positions dropped.
        """
        own = await self._store.open_id_in(channel_id)
        for match_id in await self._store.rows.open_under(channel_id):
            if not with_threads and match_id != own:
                continue
            if not await self._strand(match_id, channel_id, was_public):
                # A channel and its threads are reported gone at the same moment.
                with suppress(MatchOver):
                    await self._moderation.call_off(match_id)

    async def channel_back(self, channel_id: int) -> bool:
        """Let a channel's match go on if it had lost it. Return whether it has an open match."""
        match_id = await self._store.open_id_in(channel_id)
        if match_id and await self.of(match_id):
            async with self._store.locked_table(match_id) as table:
                if table.is_open and await self.of(match_id):
                    now = self._uptime.now(table.place.server_id)
                    back = _waiting(table, now)
                    if back.is_paused and back.conditions.refereed:
                        back = timing.waiting(back, now)  # others wait for this result
                    await self._save_resumed(table, back)
        return match_id is not None

    async def carry_on(
        self, request: Request, place: Place, channels_of: ChannelsOf
    ) -> Table | None:
        """Move the match to `place`, or return None if the other side has yet to ask for that too.

        Both must ask when a match that was private would be seen by more people.
        """
        await self._check_all_can_play(request, place, channels_of)
        async with self._store.locked_table(request.match_id) as table:
            side, lost = side_in(table, request), await self._require_stranded(table)
            is_agreed = (lost.proposed_by, lost.proposed_in) == (side.opponent, place.channel_id)
            has_a_say = table.deciders(side.opponent) and lost.would_expose(table.place, place)
            if has_a_say and not is_agreed:
                asked = lost._replace(proposed_by=side, proposed_in=place.channel_id)
                async with self._database.transaction() as tx:
                    await self._set_state(tx, table, asked)
                return None
        await self._forget_board(request.match_id)
        async with self._store.locked_table(request.match_id) as table:
            await self._require_stranded(table)
            now = self._uptime.now(place.server_id)
            back = timing.arrived(_waiting(table, now), side, now)
            try:
                moved = replace(back, place=place)
                return await self._save_resumed(table, moved, request.event_id)
            except Conflict:
                raise ChannelBusy from None

    async def _check_all_can_play(
        self, request: Request, place: Place, channels_of: ChannelsOf
    ) -> None:
        """Refuse a place where another player cannot play, which would lose them the match."""
        table = await self._store.table(request.match_id)
        if table.place.server_id != place.server_id:
            raise NoSuchMatch
        side_in(table, request)
        for other in (person for side in table.seats for person in deciders_of(side)):
            if other.id != request.player.id:
                channels = await channels_of(other.id)
                if channels and not can_write_in(channels, place):
                    raise CannotPlayThere(other)

    async def move(self, match_id: int, place: Place, notice: float) -> None:
        """Move the match to a new channel without a player's request.

        A paused clock waits at most `notice` seconds for its players.
        """
        await self._forget_board(match_id)
        async with self._store.locked_table(match_id) as table:
            if table.is_open and await self.of(match_id):
                now = self._uptime.now(place.server_id)
                back = _waiting(table, now)
                if back.is_paused:
                    back = timing.waiting(back, now, notice)
                await self._save_resumed(table, replace(back, place=place))

    async def _forget_board(self, match_id: int) -> None:
        """Make the next board a new message, since the old one is out of reach."""
        shown = await self._boards.latest(match_id)
        await self._boards.mark_shown(match_id, shown._replace(message_id=None))

    async def _require_stranded(self, table: Table) -> LostChannel:
        if (lost := await self.of(table.id)) is None:
            raise Refusal(Message("That match has a channel again."))
        return lost

    async def _strand(self, match_id: int, channel_id: int, was_public: bool) -> bool:
        """Mark a match as having lost its channel. Return False if it is not worth keeping."""
        with suppress(DamagedMatch):
            async with self._store.locked(match_id) as table:
                if channel_id not in (table.place.channel_id, table.place.parent_id):
                    return True  # it has just moved
                if not isinstance(table, Table) or not table.is_open or _is_practice(table):
                    return False
                if await self.of(match_id) is None:
                    await self._save_stranded(table, was_public and not table.place.private)
                return True
        return False

    async def _save_stranded(self, table: Table, was_public: bool) -> None:
        server_id = table.place.server_id
        now = self._uptime.now(server_id)
        clock = _waiting(table, now).clock
        clock = clock and _stopped(clock, now)
        due = max(now, clock.excused_until if clock else 0) + TIME_TO_CARRY_ON
        if clock and not clock.is_held:
            due = min(due, clock.expires_at)
        async with self._database.transaction() as tx:
            await self._store.write_clock(tx, table, replace(table, clock=clock))
            await self._set_state(tx, table, LostChannel(due, was_public))
            self._outbox.add(tx, STRANDED, table.id, table.place)

    async def _save_resumed(self, old: Table, new: Table, request_id: int | None = None) -> Table:
        if new.clock:  # until the board is shown
            new = replace(new, clock=new.clock.unspent())
        kind = EventKind.CHANGED if new.is_paused or not new.clock else EventKind.RESUMED
        async with self._database.transaction() as tx:
            await self._set_state(tx, old, None)
            return await self._store.write(tx, old, new, request_id=request_id, kind=kind)

    async def _set_state(self, tx: Transaction, table: Table, lost: LostChannel | None) -> None:
        stranded.save(tx, table.id, lost)
        due = lost.expires_at if lost else None
        await self._scheduler.set(tx, STRANDED, table.id, due, table.place.server_id)

    async def _on_deadline(self, match_id: int) -> None:
        with suppress(DamagedMatch):
            async with self._store.locked_table(match_id) as table:
                if (lost := await self.of(match_id)) is None:
                    return
                # A holiday may have begun since, or moderators played on in a locked thread.
                due = table.clock.excused_until + TIME_TO_CARRY_ON if table.clock else 0
                waits_on = table.is_open and due > self._uptime.now(table.place.server_id)
                if table.is_open and not waits_on:
                    await self._deadlines.expire(table)
                async with self._database.transaction() as tx:
                    state = lost._replace(expires_at=due) if waits_on else None
                    await self._set_state(tx, table, state)


def _is_practice(table: Table) -> bool:
    return table.computer is not None and table.origin.kind != "challenge" and not table.has_team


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
