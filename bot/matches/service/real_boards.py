"""Records and voids results from real boards, which are rated as any match is."""

from functools import partial

from bot.backgammon.rules import Refusal
from bot.matches.model.events import EventKind, MatchEvent
from bot.matches.model.real_board import RealBoardResult
from bot.matches.service import results
from bot.matches.service.events import Events
from bot.matches.service.rerating import RERATING
from bot.matches.service.store import MatchStore
from bot.matches.store import careers, real_boards
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database, Transaction
from bot.runtime.uptime import Time


class RealBoards:
    def __init__(self, database: Database, store: MatchStore, events: Events, time: Time) -> None:
        self._database = database
        self._store = store
        self._events = events
        self._time = time

    async def find(self, match_id: int) -> RealBoardResult | None:
        """Return the result, or None if that match was not played on a real board."""
        return await real_boards.find(self._database, match_id)

    async def record(
        self, tx: Transaction, result: RealBoardResult, event_id: int
    ) -> RealBoardResult:
        """Store, rate and announce a result. The caller holds the players' locks.

        Returns it with its number and its rating changes.
        """
        now = self._time.wall()
        result = result._replace(id=await real_boards.add(tx, result, event_id, now))
        for renamed in await self._store.rows.save_names(tx, result.place, result.players):
            tx.after_commit.append(partial(self._store.forget_player, renamed))
        careers.add(tx, result.id)
        result = await results.count_real_board(tx, result, now)
        self._events.announce(
            tx, MatchEvent(result.id, 1, EventKind.FINISHED, event_id), result.place, None
        )
        return result

    async def as_corrected(self, result: RealBoardResult, voided_id: int) -> RealBoardResult:
        """Return a result with its final rating changes, once the one it replaces is taken out."""
        await self._events.finish(RERATING, voided_id)
        return await self.find(result.id) or result

    async def void(self, result: RealBoardResult, by_id: int, event_id: int) -> None:
        async with self._database.transaction() as tx:
            await self.write_void(tx, result, by_id, event_id)

    async def write_void(
        self, tx: Transaction, result: RealBoardResult, by_id: int, event_id: int
    ) -> None:
        """Strike a result from the record. The later matches are then rated again."""
        careers.take_out(tx, result.id)
        if (revision := await real_boards.mark_void(tx, result.id, by_id)) is None:
            raise Refusal(Message("That match is already voided."))
        await results.revert_real_board(tx, result)
        event = MatchEvent(result.id, revision, EventKind.VOIDED, event_id)
        self._events.announce(tx, event, result.place, None)
