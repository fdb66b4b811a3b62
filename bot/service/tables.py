"""Tables in memory, changed one request at a time and only after the disk has agreed."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.rules import Action, Color, GameLog, Match, Refusal, split_games
from bot.service.clock import Clock
from bot.storage.matches import Matches
from bot.storage.table import Entry, Player, Status, Table

KEPT_IN_MEMORY = 2_000


class NoSuchMatch(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no such match here.")


class Stale(Refusal):
    """The request was meant for a board that has since changed."""

    def __init__(self) -> None:
        super().__init__("That board is out of date.")


class Request(NamedTuple):
    """Who asks for something at which table, and the event that carried their request."""

    player: Player
    event_id: int
    match_id: int
    version: int | None = None
    """The board they were looking at, where that matters."""


def seat_of(table: Table, request: Request) -> Color:
    """The requester's colour, if they play in this match and it is still as they saw it."""
    color = table.color_of(request.player.id)
    if table.status is Status.OFFERED:
        raise Refusal("The challenge here has not been accepted yet.")
    if color is None:
        raise Refusal("You are not playing in this match. Start your own with `/challenge`.")
    if table.status is not Status.PLAYING:
        raise Refusal("That match is over.")
    if request.version not in (None, table.version):
        raise Stale
    return color


class Tables:
    def __init__(self, matches: Matches, clock: Clock) -> None:
        self._matches = matches
        self._clock = clock
        self._tables: LRUCache[int, Table] = LRUCache(KEPT_IN_MEMORY)
        self._open_by_channel: LRUCache[int, int] = LRUCache(KEPT_IN_MEMORY)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def get(self, match_id: int) -> Table:
        if (table := self._tables.get(match_id)) is not None:
            return table
        async with self.held(match_id) as table:
            return table

    async def open_in(self, channel_id: int) -> Table | None:
        if (known := self._open_by_channel.get(channel_id)) is not None:
            if (table := await self.get(known)).is_open:
                return table
            self._open_by_channel.pop(channel_id, None)
        match_id = await self._matches.open_in(channel_id)
        if match_id is None:
            return None
        self._open_by_channel[channel_id] = match_id
        return await self.get(match_id)

    async def actions(self, table: Table) -> list[Action]:
        return [entry.action for entry in (await self._matches.log(table.id))[: table.version]]

    async def games(self, table: Table) -> list[GameLog]:
        start = Match.start(table.offer.terms)
        return await asyncio.to_thread(split_games, start, await self.actions(table))

    @asynccontextmanager
    async def held(self, match_id: int) -> AsyncIterator[Table]:
        """Holds the match's lock, which `save` needs."""
        async with self._locks.setdefault(match_id, asyncio.Lock()):
            table = self._tables.get(match_id)
            if table is None:
                table = await self._matches.load(match_id) if 0 < match_id < 2**63 else None
                if table is None:
                    raise NoSuchMatch
                self._tables[match_id] = table
            yield table

    async def add(self, table: Table, entries: Sequence[Entry] = ()) -> Table:
        table = await self._matches.add(table, entries, self._clock.wall())
        return self._tables.setdefault(table.id, table)

    async def save(self, old: Table, new: Table, entries: Sequence[Entry] = ()) -> Table:
        new = replace(new, revision=old.revision + 1)
        try:
            new = await self._matches.save(old, new, entries, self._clock.wall())
        except BaseException:
            # An interrupted commit may or may not have landed, and only the disk knows.
            self._tables.pop(old.id, None)
            raise
        self._tables[new.id] = new
        return new

    async def mark_shown(self, table: Table, message_id: int | None) -> None:
        """Notes which message shows the table now, and the clock as that message gives it."""
        async with self.held(table.id) as latest:
            current = table if table.revision == latest.revision else latest
            marked = replace(
                latest,
                shown=max(latest.shown, table.revision),
                message_id=message_id,
                turn_shown=current.turn_shown,
                deadline=current.deadline,
                alarm=current.alarm,
                alarm_at=current.alarm_at,
            )
            self._tables[table.id] = marked
            await self._matches.mark_shown(marked)

    def forget_ended(self) -> None:
        """For after a change to history, such as a voided match or an erased player."""
        for table in list(self._tables.values()):
            if not table.is_open:
                del self._tables[table.id]
