"""Results from a real board. One that is confirmed is stored, rated and voided as any match is."""

from functools import partial

from bot.backgammon.rules import Refusal
from bot.features.club.model.reports import OPEN_FOR, Report
from bot.features.club.store import reports
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.seats import Player
from bot.matches.service.real_boards import RealBoards
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database, Transaction
from bot.runtime.uptime import Time

MOST_UNCONFIRMED = 10
_DEADLINE = "report"
_CLOSED = Message("That result is no longer waiting for an answer.")


class Reports:
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        real_boards: RealBoards,
        players: PlayerLocks,
        scheduler: Scheduler,
        time: Time,
    ) -> None:
        self._database = database
        self._store = store
        self._real_boards = real_boards
        self._players = players
        self._scheduler = scheduler
        self._time = time
        scheduler.handle(_DEADLINE, self._lapse)

    async def report(
        self, report: Report, event_id: int
    ) -> tuple[Report | RealBoardResult, Report | None]:
        """Also returns the waiting report that it replaces, so that one match counts once.

        Reporting what the opponent has reported already confirms it.
        """
        server_id, both = report.place.server_id, (report.reporter, report.opponent)
        if report.reporter.id == report.opponent.id:
            raise Refusal(Message("A match takes two different players."))
        async with self._players.seating(player.id for player in both):
            own, theirs = [await reports.made_by(self._database, server_id, p.id) for p in both]
            earlier = next(filter(report.says_the_same, [*own, *theirs]), None)
            if earlier and earlier in theirs:
                return await self._record(report._replace(id=earlier.id), event_id), earlier
            if len(own) >= MOST_UNCONFIRMED and not earlier:
                raise Refusal(Message("Too many of your results are waiting to be confirmed."))
            async with self._database.transaction() as tx:
                if earlier:
                    await self._close(tx, earlier.id)
                for renamed in await self._store.rows.save_names(tx, report.place, both):
                    tx.after_commit.append(partial(self._store.forget_player, renamed))
                report_id = await reports.add(tx, report)
                await self._scheduler.set(tx, _DEADLINE, report_id, self._time.wall() + OPEN_FOR)
        return report._replace(id=report_id), earlier

    async def asked_in(self, report_id: int, message_id: int) -> None:
        await reports.set_message(self._database, report_id, message_id)

    async def confirm(
        self, report_id: int, channel_id: int, by: Player, event_id: int
    ) -> RealBoardResult:
        report = await self._find(report_id, channel_id)
        if by.id != report.opponent.id:
            raise Refusal(Message("Only the opponent can confirm this result."))
        async with self._players.seating([report.reporter.id, by.id]):
            return await self._record(report._replace(opponent=by), event_id)

    async def cancel(self, report_id: int, channel_id: int, by: Player) -> None:
        report = await self._find(report_id, channel_id)
        if by.id not in (report.reporter.id, report.opponent.id):
            raise Refusal(Message("Only its two players can cancel this result."))
        async with self._database.transaction() as tx:
            await self._close(tx, report_id)

    async def _find(self, report_id: int, channel_id: int) -> Report:
        report = await reports.find(self._database, report_id)
        if report is None or report.place.channel_id != channel_id:
            raise Refusal(_CLOSED)
        return report

    async def _record(self, report: Report, event_id: int) -> RealBoardResult:
        async with self._database.transaction() as tx:
            await self._close(tx, report.id)
            return await self._real_boards.record(tx, report.result, event_id)

    async def _close(self, tx: Transaction, report_id: int) -> None:
        if not await reports.remove(tx, report_id):
            raise Refusal(_CLOSED)
        await self._scheduler.set(tx, _DEADLINE, report_id, None)

    async def _lapse(self, report_id: int) -> None:
        async with self._database.transaction() as tx:
            await reports.remove(tx, report_id)
