"""Ending a match from outside the game, and who may abort or void one."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.backgammon.rules import Color, Forfeit, Refusal, Stop
from bot.matches.model import timing
from bot.matches.model.access import Actor, Audience
from bot.matches.model.challenge import Challenge
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.proposals import Proposal
from bot.matches.model.seats import Team, is_voting
from bot.matches.model.status import Status
from bot.matches.model.table import Outcome, Table
from bot.matches.service.agreements import Agreements
from bot.matches.service.autoplay import AutoPlay
from bot.matches.service.challenges import Challenges
from bot.matches.service.chouette import ChouetteTurns
from bot.matches.service.reading import NotForEveryone, Reading
from bot.matches.service.real_boards import RealBoards
from bot.matches.service.requests import DamagedMatch, MatchOver, NoSuchMatch, Request, seat_of
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from bot.runtime.uptime import Uptime


class Moderation:
    def __init__(
        self,
        store: MatchStore,
        reading: Reading,
        challenges: Challenges,
        agreements: Agreements,
        autoplay: AutoPlay,
        real_boards: RealBoards,
        chouettes: ChouetteTurns,
        uptime: Uptime,
    ) -> None:
        self._store = store
        self._reading = reading
        self._challenges = challenges
        self._agreements = agreements
        self._autoplay = autoplay
        self._chouettes = chouettes
        self._uptime = uptime
        self._real_boards = real_boards

    async def abort(
        self,
        request: Request,
        actor: Actor,
        audience: Audience,
        has_left: Callable[[int], Awaitable[bool]],
    ) -> Challenge | Table | None:
        """Call a match off. Return None for a damaged match, which is now closed.

        A player needs their opponent's agreement, unless that opponent has left the server.
        A moderator may abort any match that they can see, except their own.
        """
        await self._reading.header(actor, audience, request.match_id)
        try:
            item = await self._store.find(request.match_id)
        except DamagedMatch:
            if not actor.is_moderator:
                raise
            return await self.call_off(request.match_id, request.player.id, request.event_id)
        if isinstance(item, Table) and any(map(is_voting, item.seats)):
            if not (actor.is_moderator or [each.id for each in item.people] == [actor.player.id]):
                raise Refusal(
                    Message("Others play in this vote game, so only a moderator can abort it.")
                )
            return await self.call_off(item.id, request.player.id, request.event_id)
        if not item.involves(request.player.id):
            if not actor.is_moderator:
                raise Refusal(
                    Message("Only its players, or someone with Manage Server, can abort a match.")
                )
            return await self.call_off(item.id, request.player.id, request.event_id)
        if isinstance(item, Challenge):
            return await self._challenges.withdraw(request)
        if item.chouette:
            raise Refusal(Message("Use `/stop` to end a chouette. Its players cannot abort it."))
        opponents = item.deciders(seat_of(item, request).opponent)
        may_be_gone = opponents and not item.conditions.refereed
        if may_be_gone and all([await has_left(opponent) for opponent in opponents]):
            return await self.call_off(item.id, request.player.id, request.event_id)
        return await self._agreements.propose(request, Proposal.ABORT)

    async def call_off(
        self, match_id: int, by: int | None = None, request_id: int | None = None
    ) -> Challenge | Table | None:
        """Closes a challenge or match with no result, and without asking anyone."""
        try:
            async with self._store.locked(match_id) as item:
                if not item.is_open:
                    raise MatchOver
                if isinstance(item, Challenge):
                    withdrawn = replace(item, status=Status.WITHDRAWN, closed_by=by)
                    return await self._store.save(item, withdrawn, request_id=request_id)
                aborted = timing.closed(item, Status.ABORTED, by)
                return await self._store.save(item, aborted, request_id=request_id)
        except DamagedMatch:
            if not (await self._store.header(match_id)).status.is_open:
                raise MatchOver from None
            await self._store.abort_damaged(match_id, by, request_id)
            return None

    async def forfeit(self, match_id: int, player_id: int, request_id: int | None = None) -> None:
        """Take out someone who is gone: they lose their match, or leave their challenge.

        A team plays on without them, for as long as it has anyone who can decide. Any new board
        is posted once the request `request_id` has ended, so that an erased name is gone by then.
        """
        try:
            async with self._store.locked(match_id) as item:
                if not item.is_open:
                    return
                if isinstance(item, Challenge):
                    await self._store.save(item, item.without(player_id), request_id=request_id)
                elif item.chouette:
                    now = self._uptime.now(item.place.server_id)
                    await self._chouettes.remove(item, player_id, now, request_id)
                elif (color := item.color_of(player_id)) is not None:
                    await self._leave_side(item, color, player_id, request_id)
        except DamagedMatch:
            with suppress(MatchOver):
                await self.call_off(match_id, request_id=request_id)

    async def _leave_side(
        self, table: Table, color: Color, player_id: int, request_id: int | None
    ) -> None:
        """Lose the match for a side that has nobody else, or drop its team's wish to resign."""
        side = table.seats[color]
        if table.deciders(color) == [player_id]:
            entry = Entry(Forfeit(color), color, Cause.RULING, table.progress.event_id)
            lost, entries = await self._autoplay.play(table, entry, 0)
            await self._store.save(table, lost, entries, request_id=request_id)
        elif isinstance(side, Team) and side.resigning:
            playing_on = table.with_side(color, side.playing_on())
            await self._store.save(table, playing_on, request_id=request_id)

    async def end_chouettes(self) -> None:
        """End every chouette in play at once. The points already won in it count."""
        for match_id in await self._store.rows.open_chouettes():
            with suppress(DamagedMatch):
                async with self._store.locked_table(match_id) as table:
                    end = Entry(
                        Stop(None, at_once=True), None, Cause.RULING, table.progress.event_id
                    )
                    await self._store.save(table, *await self._autoplay.play(table, end, 0))

    async def check_may_void(self, actor: Actor, audience: Audience, match_id: int) -> None:
        actor.require_moderator()
        match = await self._store.header(match_id)
        has_result = match.status in (Status.FINISHED, Status.VOID)
        if result := await self._real_boards.find(match_id):
            rated = result.rated
        else:
            rated = has_result and (await self._store.table(match_id)).conditions.rated
        if not actor.may_see_result(match.place, Audience.ACTOR, rated=rated):
            raise NoSuchMatch
        if not actor.may_see_result(match.place, audience, rated=rated):
            raise NotForEveryone(match)
        if match.involves(actor.player.id):
            raise Refusal(Message("That match is your own, so another moderator must void it."))
        _check_finished(match.status)

    async def void(self, request: Request, actor: Actor) -> None:
        """Strike a finished match from the record, and take back what it did to the ratings."""
        await self.check_may_void(actor, Audience.ACTOR, request.match_id)
        if result := await self._real_boards.find(request.match_id):
            await self._real_boards.void(result, actor.player.id, request.event_id)
            return
        async with self._store.locked_table(request.match_id) as table:
            _check_finished(table.status)
            void = replace(table, outcome=Outcome(Status.VOID, actor.player.id))
            await self._store.save(table, void, request_id=request.event_id)


def _check_finished(status: Status) -> None:
    if status is Status.VOID:
        raise Refusal(Message("That match is already voided."))
    if status is not Status.FINISHED:
        raise Refusal(Message("Only a finished match can be voided."))
