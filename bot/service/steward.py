"""What happens to a match from outside the game: pauses, aborts, voids and the clock's alarms."""

from dataclasses import replace

from bot.rules import Color, Refusal
from bot.service import timing
from bot.service.clock import Clock
from bot.service.tables import Request, Tables, seat_of
from bot.storage.matches import Matches
from bot.storage.table import Proposal, Status, Table


class Steward:
    def __init__(self, tables: Tables, matches: Matches, clock: Clock) -> None:
        self._tables = tables
        self._matches = matches
        self._clock = clock

    async def propose(self, request: Request, proposal: Proposal) -> Table:
        """It takes effect once both players have asked for it. The computer always agrees."""
        async with self._tables.held(request.match_id) as table:
            color = seat_of(table, request)
            if proposal is Proposal.PAUSE and table.is_paused:
                raise Refusal("The clock is already paused. `/resume` starts it again.")
            if (table.proposal, table.proposer) == (proposal, color):
                raise Refusal("You have asked already. Now your opponent has to agree.")
            if table.proposal is proposal or table.offer.level:
                return await self._tables.save(table, self._agreed(table, proposal, color))
            # Otherwise an `/accept` meant for the one request would agree to the other.
            if table.proposal in (Proposal.PAUSE, Proposal.ABORT):
                raise Refusal(f"The request to {table.proposal} must be answered first.")
            return await self._tables.save(table, replace(table, proposal=proposal, proposer=color))

    async def answer(self, request: Request, proposal: Proposal, *, agree: bool) -> Table:
        """The player who asked may also take it back."""
        async with self._tables.held(request.match_id) as table:
            color = seat_of(table, request)
            if table.proposal is not proposal:
                raise Refusal("That request is no longer open.")
            if not agree:
                return await self._tables.save(table, replace(table, proposal=None, proposer=None))
            if table.proposer is color:
                raise Refusal("It is your opponent who has to agree.")
            return await self._tables.save(table, self._agreed(table, proposal, color))

    def _agreed(self, table: Table, proposal: Proposal, color: Color) -> Table:
        if proposal is Proposal.ABORT:
            return timing.closed(table, Status.ABORTED)
        if proposal is Proposal.PAUSE:
            return timing.paused(table, self._clock.now())
        return timing.back(table, color, self._clock.now())

    async def resume(self, request: Request) -> Table:
        async with self._tables.held(request.match_id) as table:
            color = seat_of(table, request)
            if not table.is_paused:
                raise Refusal("The clock is not paused.")
            if (table.proposal, table.proposer) == (Proposal.RESUME, color):
                raise Refusal("Your opponent knows that you are back. Now it is up to them.")
            return await self._tables.save(table, timing.back(table, color, self._clock.now()))

    async def abandon(self, request: Request) -> Table:
        """Aborts for a player whose opponent is not there to agree."""
        async with self._tables.held(request.match_id) as table:
            seat_of(table, request)
            aborted = replace(_called_off(table), closed_by=request.player.id)
            return await self._tables.save(table, aborted)

    async def abort(self, match_id: int, moderator: int | None = None) -> Table:
        """Without the players' agreement: by a moderator, or in the terminal."""
        async with self._tables.held(match_id) as table:
            _not_their_own(table, moderator)
            if not table.is_open:
                raise Refusal("That match is over.")
            return await self._tables.save(table, replace(_called_off(table), closed_by=moderator))

    async def void(self, match_id: int, moderator: int) -> Table:
        async with self._tables.held(match_id) as table:
            _not_their_own(table, moderator)
            if table.status is not Status.FINISHED:
                raise Refusal("Only a finished match can be voided.")
            void = replace(table, status=Status.VOID, closed_by=moderator)
            void = await self._tables.save(table, void)
        self._tables.forget_ended()
        return void

    async def channel_gone(self, channel_id: int) -> None:
        """Aborts what was open in a deleted channel and its threads. There is nobody to tell."""
        for match_id in await self._matches.open_under(channel_id):
            async with self._tables.held(match_id) as table:
                # A channel and its threads are reported gone at the same moment.
                if table.is_open:
                    table = await self._tables.save(table, _called_off(table))
            await self._tables.mark_shown(table, None)

    async def ring_alarms(self) -> None:
        for match_id in await self._matches.due(self._clock.now()):
            async with self._tables.held(match_id) as table:
                now = self._clock.now()
                if table.alarm_at is not None and table.alarm_at <= now:
                    await self._tables.save(table, timing.rung(table, now))


def _called_off(table: Table) -> Table:
    begun = table.status is Status.PLAYING
    return timing.closed(table, Status.ABORTED if begun else Status.WITHDRAWN)


def _not_their_own(table: Table, moderator: int | None) -> None:
    if moderator is not None and table.color_of(moderator) is not None:
        raise Refusal("That match is your own, so it takes another moderator.")
