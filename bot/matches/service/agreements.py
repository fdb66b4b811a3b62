"""What takes both players: pausing, resuming and aborting, and what a bare yes or no answers."""

from dataclasses import replace

from bot.backgammon.rules import Accept, Color, Phase, Refusal, Refuse
from bot.matches.model import timing
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind
from bot.matches.model.proposals import Answer, Proposal
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.challenges import Challenges
from bot.matches.service.play import Turns
from bot.matches.service.requests import Request, seat_of
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from bot.runtime.uptime import Uptime


class AlreadyPaused(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("The clock is already paused."))


class DoubleAwaited(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("A double is on offer, and it must be taken or dropped first."))


class Agreements:
    def __init__(
        self, store: MatchStore, challenges: Challenges, turns: Turns, uptime: Uptime
    ) -> None:
        self._store = store
        self._challenges = challenges
        self._turns = turns
        self._uptime = uptime

    async def propose(self, request: Request, proposal: Proposal) -> Table:
        """It takes effect once both players have asked for it. The computer always agrees."""
        async with self._store.locked_table(request.match_id) as table:
            color = seat_of(table, request)
            if table.conditions.refereed:
                raise Refusal(
                    Message("Others are waiting for this result, so there is no pause or abort.")
                )
            if proposal is Proposal.PAUSE and table.clock is None:
                raise Refusal(Message("This game has no clock."))
            if proposal is Proposal.PAUSE and table.is_paused:
                raise AlreadyPaused
            if asked := table.proposals.awaited:
                if asked.proposal is not proposal:
                    raise Refusal(Message("The request that is open must be answered first."))
                if asked.by is color:
                    raise Refusal(Message("You have asked already. Your opponent has to agree."))
                return await self._save(table, self._agreed(table, color), request)
            new = replace(table, proposals=table.proposals.asked(proposal, color))
            if table.computer is not None:
                new = self._agreed(new, table.computer)
            return await self._save(table, new, request)

    async def answer(self, request: Request, proposal: Proposal, *, agree: bool) -> Table:
        """The player who asked may also take it back."""
        async with self._store.locked_table(request.match_id) as table:
            color, asked = seat_of(table, request), table.proposals.awaited
            if asked is None or asked.proposal is not proposal:
                raise Refusal(Message("That request is no longer open."))
            if not agree:
                answer = Answer.WITHDRAWN if asked.by is color else Answer.REFUSED
                new = replace(table, proposals=table.proposals.answered(answer, color))
                return await self._save(table, new, request)
            if asked.by is color:
                raise Refusal(Message("It is your opponent who has to agree."))
            return await self._save(table, self._agreed(table, color), request)

    async def answer_offer(self, request: Request, *, agree: bool) -> Challenge | Table:
        """Answers the challenge or the resignation that the request's version points to."""
        item = await self._store.find(request.match_id)
        if isinstance(item, Challenge) or request.version == 0:
            return await (self._challenges.accept if agree else self._challenges.decline)(request)
        return await self._turns.decide(request, Accept() if agree else Refuse())

    async def answer_whatever_waits(self, request: Request, *, agree: bool) -> Challenge | Table:
        """A bare yes or no, which counts only where it can mean one thing."""
        table = await self._store.find(request.match_id)
        if isinstance(table, Challenge) or request.version == 0:
            return await self.answer_offer(request, agree=agree)
        color, game, asked = seat_of(table, request), table.match.game, table.proposals.awaited
        if asked and (game.resignation or game.phase is Phase.DOUBLED):
            raise Refusal(
                Message("Two things are waiting for an answer, so please use the buttons.")
            )
        if agree and table.proposals.unsure is color and (asked or game.resignation):
            raise Refusal(
                Message("Your opponent has changed what they ask for, so please use the buttons.")
            )
        if asked:
            return await self.answer(request, asked.proposal, agree=agree)
        if game.resignation:
            return await self.answer_offer(request, agree=agree)
        if game.phase is Phase.DOUBLED:
            raise DoubleAwaited
        raise Refusal(Message("Nothing is waiting for your answer."))

    async def resume(self, request: Request) -> Table:
        async with self._store.locked_table(request.match_id) as table:
            color, clock = seat_of(table, request), table.clock
            if clock is None or clock.pause is None:
                raise Refusal(Message("The clock is not paused."))
            if clock.pause.back is color:
                raise Refusal(Message("Your opponent knows that you are here. It is up to them."))
            new = timing.arrived(table, color, self._uptime.now(table.place.server_id))
            kind = EventKind.CHANGED if new.is_paused else EventKind.RESUMED
            return await self._store.save(table, new, request_id=request.event_id, kind=kind)

    def _agreed(self, table: Table, by: Color) -> Table:
        asked = table.proposals.awaited
        assert asked is not None
        if asked.proposal is Proposal.ABORT:
            return timing.closed(table, Status.ABORTED)
        assert table.clock is not None
        clock = table.clock.paused(self._uptime.now(table.place.server_id))
        if table.computer is not None:
            assert clock.pause is not None
            clock = clock._replace(pause=clock.pause._replace(back=table.computer))
        return replace(table, clock=clock, proposals=table.proposals.answered(Answer.AGREED, by))

    async def _save(self, old: Table, new: Table, request: Request) -> Table:
        kind = EventKind.CHANGED if new.proposals.awaited else EventKind.ANSWERED
        return await self._store.save(old, new, request_id=request.event_id, kind=kind)
