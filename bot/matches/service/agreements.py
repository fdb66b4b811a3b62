"""What takes both players: pausing, resuming, aborting and undoing, and a bare yes or no."""

from dataclasses import replace

from bot.backgammon.rules import Accept, Color, Phase, Refusal, Refuse
from bot.matches.model import timing
from bot.matches.model.challenge import Challenge
from bot.matches.model.clock import LONGEST_PAUSE, State
from bot.matches.model.events import Aside, EventKind
from bot.matches.model.proposals import Answer, Asked, Proposal, Proposals
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.model.undoing import take_back, why_no_undo
from bot.matches.service.autoplay import AutoPlay
from bot.matches.service.challenges import Challenges
from bot.matches.service.chouette import NotInAChouette
from bot.matches.service.play import Turns, in_time
from bot.matches.service.requests import Request, seat_of
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from bot.runtime.uptime import Uptime


class AlreadyPaused(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("The clock is already paused."))


class DoubleAwaited(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("The double must be taken or dropped first."))


class Agreements:
    def __init__(
        self,
        store: MatchStore,
        challenges: Challenges,
        turns: Turns,
        autoplay: AutoPlay,
        uptime: Uptime,
    ) -> None:
        self._store = store
        self._challenges = challenges
        self._turns = turns
        self._autoplay = autoplay
        self._uptime = uptime

    async def propose(
        self, request: Request, proposal: Proposal, until: float | None = None
    ) -> Table:
        """Ask to abort, to undo, or to pause, perhaps `until` a Unix time.

        The computer always agrees. So does asking for the pause or abort that the opponent wants.
        """
        at = await self._turns.received(request)
        async with self._store.locked_table(request.match_id) as table:
            if table.chouette:
                raise NotInAChouette
            color, clock = seat_of(table, request), table.clock
            in_time(table, at)
            if proposal is Proposal.UNDO and (why := why_no_undo(table, color)):
                raise Refusal(why)
            if table.conditions.refereed:
                raise Refusal(
                    Message(
                        "Others are waiting for this result, so you cannot pause or abort the "
                        "match."
                    )
                )
            if proposal is Proposal.PAUSE and clock is None:
                raise Refusal(Message("This game has no clock."))
            if proposal is Proposal.PAUSE and clock and clock.state is State.PAUSED:
                raise AlreadyPaused
            asked = table.proposals.awaited
            is_mutual = proposal is not Proposal.UNDO and until is None
            if asked and asked[:2] == (proposal, color.opponent) and is_mutual:
                return await self._agree(table, table, color, request, at)
            mine = Asked(proposal, color, until=self._end_of_pause(table, until))
            new = replace(table, proposals=table.proposals.asked(mine))
            if table.computer is not None:
                return await self._agree(table, new, table.computer, request, at)
            return await self._store.save_aside(table, new, Aside.REQUEST, request.event_id)

    def _end_of_pause(self, table: Table, until: float | None) -> float | None:
        if until is None:
            return None
        server_id = table.place.server_id
        moment = self._uptime.moment(server_id, until)
        if not 0 < moment - self._uptime.now(server_id) <= LONGEST_PAUSE + 1:
            raise Refusal(Message("A pause must end within the next 30 days."))
        return moment

    async def answer(self, request: Request, proposal: Proposal, *, agree: bool) -> Table:
        """Agree to a request or refuse it. The side that asked may also take it back."""
        if agree and proposal is Proposal.RESIGN:
            return await self._turns.accept_resignation(request)
        at = await self._turns.received(request)
        async with self._store.locked_table(request.match_id) as table:
            color, asked = seat_of(table, request), table.proposals.awaited
            in_time(table, at)
            if asked is None or asked.proposal is not proposal:
                raise Refusal(Message("That request is no longer open."))
            if not agree:
                answer = Answer.WITHDRAWN if asked.by is color else Answer.REFUSED
                new = replace(table, proposals=table.proposals.answered(answer, color))
                return await self._store.save_aside(table, new, Aside.REQUEST, request.event_id)
            if asked.by is color:
                raise Refusal(Message("It is your opponent who has to agree."))
            return await self._agree(table, table, color, request, at)

    async def answer_offer(self, request: Request, *, agree: bool) -> Challenge | Table:
        """Answers the challenge or the resignation that the request's version points to."""
        item = await self._store.find(request.match_id)
        if isinstance(item, Challenge) or request.version == 0:
            return await (self._challenges.accept if agree else self._challenges.decline)(request)
        return await self._turns.decide(request, Accept() if agree else Refuse())

    async def answer_whatever_waits(self, request: Request, *, agree: bool) -> Challenge | Table:
        """Apply a bare yes or no, which counts only where it can mean one thing."""
        table = await self._store.find(request.match_id)
        if isinstance(table, Challenge) or request.version == 0:
            return await self.answer_offer(request, agree=agree)
        game, asked = table.match.game, table.proposals.awaited
        is_awaited = table.member_number(request.player.id) in table.awaited_members
        if game.phase is Phase.DOUBLED and is_awaited and table.color_of(request.player.id) is None:
            raise DoubleAwaited  # which is all that a chouette asks of its other members
        color = seat_of(table, request)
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
            if clock is None or not clock.is_held:
                raise Refusal(Message("The clock is not paused."))
            if clock.here is color:
                raise Refusal(
                    Message(
                        "Your opponent knows that you are here. "
                        "The clock starts when they are here "
                        "too."
                    )
                )
            new = timing.arrived(table, color, self._uptime.now(table.place.server_id))
            kind = EventKind.CHANGED if new.is_paused else EventKind.RESUMED
            return await self._store.save(table, new, request_id=request.event_id, kind=kind)

    async def _agree(self, old: Table, new: Table, by: Color, request: Request, at: float) -> Table:
        asked = new.proposals.awaited
        assert asked is not None
        if asked.proposal is Proposal.UNDO:
            entry = take_back(new, asked.by, request.event_id)
            new, entries = await self._autoplay.play(replace(new, proposals=Proposals()), entry, at)
            return await self._store.save(old, new, entries, request_id=request.event_id)
        if asked.proposal is Proposal.ABORT:
            new = timing.closed(new, Status.ABORTED)
        else:
            assert new.clock is not None
            until = asked.until or at + LONGEST_PAUSE
            if until <= at:
                raise Refusal(Message("That pause would be over by now."))
            clock = new.clock.held(State.PAUSED, at, until, new.computer)
            new = replace(new, clock=clock, proposals=new.proposals.answered(Answer.AGREED, by))
        return await self._store.save(
            old, new, request_id=request.event_id, kind=EventKind.ANSWERED
        )
