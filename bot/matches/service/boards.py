"""What each match's channel has been shown. A player's time runs from there."""

from cachetools import LRUCache

from bot.matches.model import timing
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind, MatchEvent
from bot.matches.model.place import TERMINAL
from bot.matches.model.records import BoardMessage
from bot.matches.model.table import Table
from bot.matches.service.events import Events
from bot.matches.service.store import KEPT_IN_MEMORY, MatchStore
from bot.matches.store import boards
from bot.runtime.outbox import Outbox
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database, Transaction
from bot.runtime.uptime import Uptime

BOARD = "board"
"""The kind, in the outbox, of an event that its channel has yet to be shown."""
REDRAW = "board redraw"
"""The kind of a change that is shown by editing the latest board."""
OVERDUE = "overdue board"
"""The kind of a board that is posted again, with a ping, unless its match has moved on."""
PING = "ping"
"""The kind of deadline at which a board that went out quietly calls its player."""


class Boards:
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        events: Events,
        uptime: Uptime,
        scheduler: Scheduler,
        outbox: Outbox,
    ) -> None:
        self._database = database
        self._store = store
        self._events = events
        self._uptime = uptime
        self._scheduler = scheduler
        self._outbox = outbox
        self._latest: LRUCache[int, BoardMessage] = LRUCache(KEPT_IN_MEMORY)
        self._languages: LRUCache[int, str | None] = LRUCache(KEPT_IN_MEMORY)

    def unshown(self, match_id: int) -> list[MatchEvent]:
        return self._events.waiting(BOARD, match_id)

    async def latest(self, match_id: int) -> BoardMessage:
        if (known := self._latest.get(match_id)) is not None:
            return known
        return self._latest.setdefault(match_id, await boards.load(self._database, match_id))

    async def mark_shown(
        self, match_id: int, board: BoardMessage, ping_in: float | None = None
    ) -> None:
        """Record that a board has been posted.

        If this fails, `latest` knows of the message all the same, so it is not posted twice.
        """
        is_news = board.revision > (await self.latest(match_id)).revision
        self._latest[match_id] = board
        # Should a crash lose this, the board is posted again, and its clock starts then.
        async with (
            self._store.locked(match_id) as item,
            self._database.transaction(durable=False, shared=True) as tx,
        ):
            await boards.save(tx, match_id, board)
            if isinstance(item, Table) and item.revision == board.revision and board.message_id:
                await self._start_clock(tx, item)
            # A roll begins no new turn, so the turn's one ping stays due, or stays spent.
            if is_news and isinstance(item, Table) and not item.progress.has_just_rolled:
                await self._set_ping(tx, item, ping_in)
            await self._events.handled(tx, BOARD, match_id, board.revision)

    async def _start_clock(self, tx: Transaction, table: Table) -> None:
        now = self._uptime.now(table.place.server_id)
        started = timing.shown(table, now)
        if started.is_paused and not table.is_paused:
            await self._store.write(tx, table, started, kind=EventKind.INTERRUPTED)
        elif started.clock != table.clock:
            await self._store.write_clock(tx, table, started)

    async def show_all_again(self) -> None:
        """Have every match in play post its board again, and call the player on turn."""
        in_play = await boards.in_play(self._database)
        async with self._database.transaction() as tx:
            for match_id, revision, place in in_play:
                self._outbox.add(tx, OVERDUE, match_id, place, at=revision)

    async def ping_later(self, table: Table, seconds: float) -> None:
        async with self._database.transaction() as tx:
            await self._set_ping(tx, table, seconds)

    async def _set_ping(self, tx: Transaction, table: Table, seconds: float | None) -> None:
        server_id = table.place.server_id
        due_at = None if seconds is None else self._uptime.now(server_id) + seconds
        await self._scheduler.set(tx, PING, table.id, due_at, server_id)

    async def language(self, match_id: int) -> str | None:
        """Return the language that a game against the computer was given, if any."""
        if match_id not in self._languages:
            self._languages.setdefault(match_id, await boards.language(self._database, match_id))
        return self._languages[match_id]

    async def set_language(self, match_id: int, language: str) -> None:
        await boards.save_language(self._database, match_id, language)
        self._languages[match_id] = language

    async def counts_up(self, table: Table) -> bool:
        """White has confirmed that they read the board by Black's numbers."""
        return await boards.counts_up(self._database, table.id)

    async def confirm_counting_up(self, table: Table) -> None:
        await boards.save_counting_up(self._database, table.id)


def has_a_channel(_: MatchEvent, item: Challenge | Table | None) -> bool:
    return item is not None and item.place.server_id != TERMINAL
