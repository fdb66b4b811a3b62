"""Challenges and tables in memory, changed one request at a time and only once the disk agrees."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import TypeVar

from cachetools import LRUCache

from bot.backgammon.rules import Action, GameLog, split_games
from bot.backgammon.rules.chouette import Played
from bot.matches.model.challenge import Challenge
from bot.matches.model.chouette_logs import Session, board_session, member_session
from bot.matches.model.events import Aside, EventKind, MatchEvent
from bot.matches.model.progress import Entry, standing
from bot.matches.model.records import MatchHeader
from bot.matches.model.seats import Side
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service import results
from bot.matches.service.events import Events
from bot.matches.service.requests import DamagedMatch, NoSuchMatch, OnlyAResult, begun
from bot.matches.store import careers, chouettes, game_logs, sides, stranded
from bot.matches.store.matches import Matches, NoLog, Unreadable
from bot.runtime.locks import KeyedLock
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database, Transaction
from bot.runtime.uptime import Time

log = logging.getLogger(__name__)

KEPT_IN_MEMORY = 1_100
"""Matches. Each takes about 20 kB, and any other is replayed from its log when it is needed."""
PLAYERS_KEPT = 2 * KEPT_IN_MEMORY
"""The size of a cache that has an entry for each player of those matches."""
DEADLINE = "match"
"""The kind under which the scheduler knows a match's alarm."""

Item = TypeVar("Item", Challenge, Table)

_ANNOUNCED_AS = {
    Status.OFFERED: EventKind.OFFERED,
    Status.PLAYING: EventKind.STARTED,
    Status.FINISHED: EventKind.FINISHED,
    Status.ABORTED: EventKind.ABORTED,
    Status.EXPIRED: EventKind.ABORTED,
    Status.VOID: EventKind.VOIDED,
}


class MatchStore:
    def __init__(
        self, database: Database, time: Time, events: Events, scheduler: Scheduler, size: int
    ) -> None:
        self.rows = Matches(database)
        self._database = database
        self._time = time
        self._events = events
        self._scheduler = scheduler
        self._items: LRUCache[int, Challenge | Table] = LRUCache(size)
        self._open_by_channel: LRUCache[int, int] = LRUCache(size)
        self._locks = KeyedLock[int]()
        self._forgettings = 0
        """Whatever was read before the latest of them may be out of date."""

    async def find(self, match_id: int) -> Challenge | Table:
        if (item := self._items.get(match_id)) is not None:
            return item
        async with self.locked(match_id) as item:
            return item

    async def table(self, match_id: int) -> Table:
        return begun(await self.find(match_id))

    async def header(self, match_id: int) -> MatchHeader:
        """Return the match's header. This works even if its log cannot be read."""
        if 0 < match_id < 2**63 and (header := await self.rows.header(match_id)):
            return header
        raise NoSuchMatch

    async def open_in(self, channel_id: int) -> Challenge | Table | None:
        if (known := self._open_by_channel.pop(channel_id, 0)) in self._items:
            item = self._items[known]
            if item.is_open and item.place.channel_id == channel_id:
                self._open_by_channel[channel_id] = item.id
                return item
        match_id = await self.open_id_in(channel_id)
        if match_id is None:
            return None
        self._open_by_channel[channel_id] = match_id
        return await self.find(match_id)

    async def open_id_in(self, channel_id: int) -> int | None:
        return await self.rows.open_in(channel_id)

    async def open_for(self, player_id: int) -> list[int]:
        return await self.rows.open_for(player_id)

    async def has_lost_channel(self, match_id: int) -> bool:
        return await stranded.load(self._database, match_id) is not None

    async def latest_in(self, channel_id: int, *, ended: bool) -> int | None:
        return await self.rows.latest_in(channel_id, ended=ended)

    async def game(self, table: Table, index: int) -> tuple[GameLog, int, int]:
        """Return the game nearest to `index`, its own index, and how many games there are."""
        if table.chouette:
            games = await self.games(table)
            index = max(0, min(index, len(games) - 1))
            return games[index], index, len(games)
        return await game_logs.nearest(self._database, table, index)

    async def log(self, table: Table) -> list[Entry]:
        """Return the whole log, with whatever was taken back."""
        return (await self.rows.log(table.id))[: table.version]

    async def actions(self, table: Table) -> list[Action]:
        """Return the match's actions. A chouette's are those of the box against the team."""
        if table.chouette:
            return (await self.session(table)).actions
        return [entry.action for entry in standing(await self.log(table))]

    async def session(self, table: Table, member: int | None = None) -> Session:
        """Return a chouette as a session between two: a member's own, or else the board's."""
        chouette, match = table.chouette, table.match
        assert chouette is not None
        log, games = await self.log(table), await chouettes.games(self._database, table.id)
        games = [game for game in games if game.number <= match.game_number]
        if member is not None:
            return await asyncio.to_thread(member_session, table.terms, log, games, member)
        games = games[: len(match.results)]
        if match.game.result is None:
            games.append(Played(match.game_number, chouette.box, chouette.stakes))
        return await asyncio.to_thread(board_session, table.terms, log, games)

    async def games(self, table: Table) -> list[GameLog]:
        start = table.start
        start = replace(start, terms=replace(start.terms, chouette=False))
        return await asyncio.to_thread(split_games, start, await self.actions(table))

    @asynccontextmanager
    async def locked(self, match_id: int) -> AsyncIterator[Challenge | Table]:
        """Holds the match's lock, which saving needs. Never wait for Discord inside."""
        async with self._locks(match_id):
            while (item := self._items.get(match_id)) is None:
                await self._load(match_id)
            try:
                yield item
            except asyncio.CancelledError:
                # An interrupted commit may or may not have landed, and only the disk knows.
                self._items.pop(match_id, None)
                raise

    @asynccontextmanager
    async def locked_table(self, match_id: int) -> AsyncIterator[Table]:
        async with self.locked(match_id) as item:
            yield begun(item)

    async def save(
        self,
        old: Challenge | Table,
        new: Item,
        entries: Sequence[Entry] = (),
        *,
        request_id: int | None = None,
        kind: EventKind = EventKind.CHANGED,
    ) -> Item:
        # A result waits for its turn, so that matches are rated in the order in which they closed.
        async with self._database.transaction(shared=old.status is new.status) as tx:
            return await self.write(tx, old, new, entries, request_id=request_id, kind=kind)

    async def write(
        self,
        tx: Transaction,
        old: Challenge | Table | None,
        new: Item,
        entries: Sequence[Entry] = (),
        *,
        request_id: int | None = None,
        kind: EventKind = EventKind.CHANGED,
    ) -> Item:
        """Stores a change with all that must hold with it: ratings, deadline and event.

        With no `old` it is new, and gets its number. A new status or new entries decide `kind`.
        """
        if old is None:
            assert request_id is not None
            new = replace(new, id=await self.rows.add(tx, new, request_id, self._time.wall()))
        else:
            new = replace(new, revision=old.revision + 1)
            if old.status is Status.FINISHED:
                careers.take_out(tx, old.id)
            await self.rows.update(tx, old, new, self._time.wall())
        if old is None or old.status is not new.status:
            kind = _ANNOUNCED_AS.get(new.status, EventKind.CALLED_OFF)
        elif entries:
            kind = EventKind.PLAYED
        if isinstance(new, Table):
            games_known = len(old.match.results) if isinstance(old, Table) else 0
            await self.rows.append(tx, new, entries, games_known)
            if played := _chouette_game_ended(old, new):
                chouettes.add_game(tx, new.id, played)
            if new.status is Status.FINISHED:
                careers.add(tx, new.id)
            if kind is EventKind.FINISHED:
                new = await results.count_result(tx, new, self._time.wall())
            elif kind is EventKind.VOIDED:
                await results.revert_result(tx, new)
                tx.after_commit.append(self.forget_ended)
        await self._set_alarm(tx, old, new)
        await self.write_players(tx, old, new)
        event = MatchEvent(new.id, new.revision, kind, request_id)
        self._events.announce(tx, event, new.place, new)
        return new

    async def write_players(
        self, tx: Transaction, old: Challenge | Table | None, new: Challenge | Table
    ) -> None:
        """Store who has joined, left or changed their name. By itself this announces nothing."""
        before, now = _sides(old) if old else (), _sides(new)
        tx.after_commit.append(partial(self._remember, old, new))
        if before != now:
            sides.save_members(tx, new.id, before, now)
            known = {seat for side in before for seat in side.members}
            fresh = [seat for side in now for seat in side.members if seat not in known]
            for renamed in await self.rows.save_names(tx, new.place, fresh):
                tx.after_commit.append(partial(self.forget_player, renamed, new.id))

    async def write_clock(self, tx: Transaction, old: Table, new: Table) -> None:
        """Store a change to the clock alone, and announce no event."""
        await self.rows.update_clock(tx, new)
        await self._set_alarm(tx, old, new)
        tx.after_commit.append(partial(self._remember, old, new))

    async def save_quietly(self, old: Table, new: Table) -> Table:
        """Store a change that calls for no new board, and so leaves the live one in place."""
        async with self._database.transaction() as tx:
            await self._write_quietly(tx, old, new)
        return new

    async def save_aside(
        self, old: Table, new: Table, aside: Aside, request_id: int, entries: Sequence[Entry] = ()
    ) -> Table:
        """Store a change that is told in a message of its own, and leaves the live board alone."""
        async with self._database.transaction() as tx:
            await self._write_quietly(tx, old, new)
            await self.rows.append(tx, new, entries, len(old.match.results))
            await self.write_players(tx, old, new)
            self._events.announce_aside(tx, aside, new, request_id)
        return new

    async def save_action(
        self, old: Table, new: Table, entries: Sequence[Entry], request_id: int
    ) -> Table:
        """Store a player's action. Making this game the last is no turn, so the board stays."""
        if new.progress.has_just_stopped and not new.awaits_computer:
            return await self.save_aside(old, new, Aside.LAST_GAME, request_id, entries)
        return await self.save(old, new, entries, request_id=request_id)

    async def _write_quietly(self, tx: Transaction, old: Table, new: Table) -> None:
        await self.rows.update(tx, old, new, self._time.wall())
        await self._set_alarm(tx, old, new)
        tx.after_commit.append(partial(self._remember, old, new))

    async def reset_alarm(self, item: Challenge | Table) -> None:
        async with self._database.transaction() as tx:
            await self._set_alarm(tx, None, item)

    async def abort_damaged(self, match_id: int, by: int | None, request_id: int | None) -> None:
        place = (await self.header(match_id)).place
        async with self._database.transaction() as tx:
            revision = await self.rows.close_unread(tx, match_id, by, self._time.wall())
            await self._scheduler.set(tx, DEADLINE, match_id, None)
            event = MatchEvent(match_id, revision, EventKind.ABORTED, request_id)
            self._events.announce(tx, event, place, None)

    def forget_ended(self) -> None:
        """Drop ended matches from memory, after a change to history such as a voided match."""
        self._forget([item.id for item in self._items.values() if not item.is_open])

    def forget_player(self, player_id: int, but_for: int | None = None) -> None:
        """Drop a player's matches from memory, so that they are read again with the stored name."""
        theirs = (item.id for item in self._items.values() if item.involves(player_id))
        self._forget([match_id for match_id in theirs if match_id != but_for])

    def _forget(self, match_ids: list[int]) -> None:
        self._forgettings += 1
        for match_id in match_ids:
            del self._items[match_id]

    def _remember(self, old: Challenge | Table | None, new: Challenge | Table) -> None:
        # One that was forgotten meanwhile may hold an old name.
        if old is None or new.id in self._items:
            self._items[new.id] = new

    async def _load(self, match_id: int) -> None:
        forgettings = self._forgettings
        try:
            item = await self.rows.load(match_id) if 0 < match_id < 2**63 else None
        except NoLog:
            raise OnlyAResult from None
        except Unreadable as error:
            log.error("Match %s is damaged, and is set aside: %s", match_id, error)
            raise DamagedMatch(match_id) from error
        if item is None:
            raise NoSuchMatch
        if forgettings == self._forgettings:
            self._items[match_id] = item

    async def _set_alarm(
        self, tx: Transaction, old: Challenge | Table | None, new: Challenge | Table
    ) -> None:
        if new.alarm_at != (old.alarm_at if old else None):
            await self._scheduler.set(tx, DEADLINE, new.id, new.alarm_at, new.place.server_id)


def _sides(item: Challenge | Table) -> Sequence[Side]:
    return item.sides if isinstance(item, Table) else item.teams or item.people


def _chouette_game_ended(old: Challenge | Table | None, new: Table) -> Played | None:
    """Return the game that this change ended. Each needs a person, so there is at most one."""
    known = old.chouette.last if isinstance(old, Table) and old.chouette else None
    return new.chouette.last if new.chouette and new.chouette.last != known else None
