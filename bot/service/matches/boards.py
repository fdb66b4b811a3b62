"""What each match's channel has been shown. A player's time runs from there."""

from collections.abc import Awaitable, Callable, Sequence

from cachetools import LRUCache

from bot.domain import timing
from bot.domain.challenge import Challenge
from bot.domain.events import MatchEvent
from bot.domain.place import TERMINAL
from bot.domain.records import BoardMessage
from bot.domain.table import Table
from bot.service.background.events import Consumer, Events
from bot.service.background.uptime import Uptime
from bot.service.matches.store import KEPT_IN_MEMORY, MatchStore
from bot.storage import boards
from bot.storage.database import Database

_CONSUMER = "delivery"


class Boards:
    def __init__(
        self, database: Database, store: MatchStore, events: Events, uptime: Uptime
    ) -> None:
        self._database = database
        self._store = store
        self._events = events
        self._uptime = uptime
        self._latest: LRUCache[int, BoardMessage] = LRUCache(KEPT_IN_MEMORY)

    def deliver_with(self, deliver: Callable[[Sequence[MatchEvent]], Awaitable[object]]) -> None:
        self._events.subscribe(Consumer(_CONSUMER, _has_a_channel, deliver))

    def unshown(self, match_id: int) -> list[MatchEvent]:
        return self._events.waiting(_CONSUMER, match_id)

    def failures(self, match_id: int) -> int:
        """How many times in a row delivery has failed."""
        return self._events.failures(_CONSUMER, match_id)

    async def latest(self, match_id: int) -> BoardMessage:
        if (known := self._latest.get(match_id)) is not None:
            return known
        return self._latest.setdefault(match_id, await boards.load(self._database, match_id))

    async def mark_shown(self, match_id: int, board: BoardMessage) -> None:
        """If this fails, `latest` knows of the message all the same, so it is not posted twice."""
        self._latest[match_id] = board
        async with self._store.locked(match_id) as item, self._database.transaction() as tx:
            await boards.save(tx, match_id, board)
            if isinstance(item, Table) and item.revision == board.revision and board.message_id:
                started = timing.shown(item, self._uptime.now(item.place.server_id))
                if started.clock != item.clock:
                    await self._store.write_clock(tx, item, started)
            await self._events.handled(tx, _CONSUMER, match_id, board.revision)


def _has_a_channel(_: MatchEvent, item: Challenge | Table | None) -> bool:
    return item is not None and item.place.server_id != TERMINAL
