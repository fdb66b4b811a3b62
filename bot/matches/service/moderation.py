"""Ending a match from outside the game, and who may abort or void one."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from bot.backgammon.rules import Forfeit, Refusal
from bot.matches.model import timing
from bot.matches.model.challenge import Challenge
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.proposals import Proposal
from bot.matches.model.records import MatchHeader
from bot.matches.model.status import Status
from bot.matches.model.table import Outcome, Table
from bot.matches.service.agreements import Agreements
from bot.matches.service.autoplay import AutoPlay
from bot.matches.service.challenges import Challenges
from bot.matches.service.requests import DamagedMatch, MatchOver, Request, seat_of
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message


class Moderation:
    def __init__(
        self, store: MatchStore, challenges: Challenges, agreements: Agreements, autoplay: AutoPlay
    ) -> None:
        self._store = store
        self._challenges = challenges
        self._agreements = agreements
        self._autoplay = autoplay

    async def abort(
        self, request: Request, *, is_moderator: bool, has_left: Callable[[int], Awaitable[bool]]
    ) -> Challenge | Table | None:
        """A player needs their opponent's agreement, unless that opponent has left the server.

        A moderator may abort any match but their own. None means a damaged match, now closed.
        """
        try:
            item = await self._store.find(request.match_id)
        except DamagedMatch:
            if not is_moderator:
                raise
            return await self.call_off(request.match_id, request.player.id, request.event_id)
        if not item.involves(request.player.id):
            if not is_moderator:
                raise Refusal(
                    Message("Only its players, or someone with Manage Server, can abort a match.")
                )
            return await self.call_off(item.id, request.player.id, request.event_id)
        if isinstance(item, Challenge):
            return await self._challenges.withdraw(request)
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
        """Ends it for someone who is gone: a match is lost, and a challenge withdrawn.

        A team plays on without them, for as long as it has anyone who can decide.
        """
        try:
            async with self._store.locked(match_id) as item:
                if not item.is_open:
                    return
                if isinstance(item, Challenge):
                    await self._store.save(item, item.without(player_id), request_id=request_id)
                elif (color := item.color_of(player_id)) is not None:
                    if item.deciders(color) != [player_id]:
                        return
                    entry = Entry(Forfeit(color), color, Cause.RULING, item.progress.event_id)
                    lost, entries = await self._autoplay.play(item, entry, 0)
                    await self._store.save(item, lost, entries, request_id=request_id)
        except DamagedMatch:
            with suppress(MatchOver):
                await self.call_off(match_id, request_id=request_id)

    def check_voidable(self, match: MatchHeader | Table, by: int) -> None:
        if match.involves(by):
            raise Refusal(Message("That match is your own, so it takes another moderator."))
        if match.status is Status.VOID:
            raise Refusal(Message("That match is already voided."))
        if match.status is not Status.FINISHED:
            raise Refusal(Message("Only a finished match can be voided."))

    async def void(self, request: Request) -> Table:
        """The front end has made sure that the request is a moderator's."""
        async with self._store.locked_table(request.match_id) as table:
            self.check_voidable(table, request.player.id)
            void = replace(table, outcome=Outcome(Status.VOID, request.player.id))
            return await self._store.save(table, void, request_id=request.event_id)
