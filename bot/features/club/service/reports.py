"""Results from a real board. One that is confirmed is stored, rated and voided as any match is."""

from functools import partial

from bot.backgammon.rules import BACKGAMMON, Refusal, Variant
from bot.features.club.model.reports import OPEN_FOR, Report
from bot.features.club.store import reports
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.service.scorekeeping import as_played
from bot.matches.model.access import Actor
from bot.matches.model.conditions import DAY
from bot.matches.model.place import Place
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
        tournaments: Tournaments,
        players: PlayerLocks,
        scheduler: Scheduler,
        time: Time,
    ) -> None:
        self._database = database
        self._store = store
        self._real_boards = real_boards
        self._tournaments = tournaments
        self._players = players
        self._scheduler = scheduler
        self._time = time
        scheduler.handle(_DEADLINE, self._lapse)

    async def draft(
        self,
        place: Place,
        players: tuple[Player, Player],
        score: tuple[int, int],
        variant: Variant | None,
    ) -> Report:
        """Return a result's report. If the two are paired in a tournament, it is that match's."""
        if players[0].id == players[1].id:
            raise Refusal(Message("A match takes two different players."))
        result = RealBoardResult(place, players, score, variant or BACKGAMMON)
        ids = players[0].id, players[1].id
        if paired := await self._tournaments.lookup.pairing_of(place, ids, variant):
            return Report(as_played(paired[0], result), paired[1])
        return Report(result)

    async def report(
        self, report: Report, event_id: int
    ) -> tuple[Report | RealBoardResult, Report | None]:
        """Ask the opponent to confirm a result, or confirm the same one that they have reported.

        Also returns the waiting report that this confirms, or replaces for the same pairing.
        """
        place, both = report.result.place, report.result.players
        async with self._players.seating(player.id for player in both):
            own, theirs = [
                await reports.made_by(self._database, place.server_id, p.id) for p in both
            ]
            if not (agreed := next(filter(report.confirms, theirs), None)):
                earlier = next(
                    (r for r in own if r.fixture_id and r.fixture_id == report.fixture_id), None
                )
                if len(own) >= MOST_UNCONFIRMED and not earlier:
                    raise Refusal(
                        Message(
                            "Too many of your results are waiting to be confirmed. "
                            "Cancel one, or ask an opponent to confirm."
                        )
                    )
                return await self._wait_for_opponent(report, earlier), earlier
        here = agreed._replace(result=agreed.result._replace(place=place))
        return await self._record(here, both[0], event_id), agreed

    async def _wait_for_opponent(self, report: Report, replaced: Report | None) -> Report:
        place, both = report.result.place, report.result.players
        async with self._database.transaction() as tx:
            if replaced:
                await self._close(tx, replaced.id)
            for renamed in await self._store.rows.save_names(tx, place, both):
                tx.after_commit.append(partial(self._store.forget_player, renamed))
            report_id = await reports.add(tx, report)
            await self._scheduler.set(tx, _DEADLINE, report_id, self._time.wall() + OPEN_FOR)
        return report._replace(id=report_id)

    async def record_for(self, actor: Actor, report: Report, event_id: int) -> RealBoardResult:
        """Record other people's match, or a moderator's own loss, with no confirmation."""
        actor.require_moderator()
        result = report.result
        if result.players[result.winner].id == actor.player.id:
            raise Refusal(Message("Your opponent must confirm your win, so leave out `player`."))
        for player in result.players:
            waiting = await reports.made_by(self._database, result.place.server_id, player.id)
            if same := next(filter(report.confirms, waiting), None):
                report = same._replace(result=same.result._replace(place=result.place))
        return await self._record(report, actor.player, event_id)

    async def recorded_lately(self, report: Report) -> int | None:
        """Return the number of a match that this may be entering a second time."""
        return await reports.recorded_since(self._database, report.result, self._time.wall() - DAY)

    async def asked_in(self, report_id: int, message_id: int) -> None:
        await reports.set_message(self._database, report_id, message_id)

    async def confirm(
        self, report_id: int, channel_id: int, by: Player, event_id: int
    ) -> RealBoardResult:
        report = await self._find(report_id, channel_id)
        reporter, opponent = report.result.players
        if by.id != opponent.id:
            raise Refusal(Message("Only the opponent can confirm this result."))
        result = report.result._replace(players=(reporter, by))
        return await self._record(report._replace(result=result), by, event_id)

    async def cancel(self, report_id: int, channel_id: int, by: Player) -> None:
        report = await self._find(report_id, channel_id)
        if all(player.id != by.id for player in report.result.players):
            raise Refusal(Message("Only the two players can cancel this result."))
        async with self._database.transaction() as tx:
            await self._close(tx, report_id)

    async def _find(self, report_id: int, channel_id: int) -> Report:
        report = await reports.find(self._database, report_id)
        if report is None or report.result.place.channel_id != channel_id:
            raise Refusal(_CLOSED)
        return report

    async def _record(self, report: Report, by: Player, event_id: int) -> RealBoardResult:
        """Store the result and close its report, if it has one, in one transaction."""
        close = partial(self._close, report_id=report.id) if report.id else None
        if report.fixture_id:
            agree = self._tournaments.scorekeeping.agree
            return await agree(report.fixture_id, report.result, by.id, event_id, close)
        seated = (player.id for player in report.result.players)
        async with self._players.seating(seated), self._database.transaction() as tx:
            if close:
                await close(tx)
            return await self._real_boards.record(tx, report.result, event_id)

    async def _close(self, tx: Transaction, report_id: int) -> None:
        if not await reports.remove(tx, report_id):
            raise Refusal(_CLOSED)
        await self._scheduler.set(tx, _DEADLINE, report_id, None)

    async def _lapse(self, report_id: int) -> None:
        async with self._database.transaction() as tx:
            await reports.remove(tx, report_id)
