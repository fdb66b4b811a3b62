"""What a chouette adds to a match's turns: cubes that several people decide, and changing seats."""

from collections.abc import Collection
from dataclasses import replace

from bot.backgammon.rules import CubeAction, Forfeit, Refusal, Stop
from bot.backgammon.rules.chouette import BOX, TEAM, Chouette
from bot.matches.model import timing
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.table import Table
from bot.matches.service.autoplay import AutoPlay
from bot.matches.service.requests import MatchOver, NotPlaying, Request, Stale
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message


class NotInAChouette(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Message("You cannot do that in a chouette. To leave, press **My seat** on the board.")
        )


def member_of(table: Table, request: Request) -> tuple[Chouette, int]:
    """Return the chouette and the requester's number in it, or refuse."""
    member = table.member_number(request.player.id)
    if table.chouette is None or member is None:
        raise NotPlaying
    if not table.is_open:
        raise MatchOver
    return table.chouette, member


class ChouetteTurns:
    """Each method takes a table whose lock the caller holds, and saves what follows."""

    def __init__(self, store: MatchStore, autoplay: AutoPlay) -> None:
        self._store = store
        self._autoplay = autoplay

    async def say(
        self,
        table: Table,
        request: Request,
        action: CubeAction,
        at: float,
        only: Collection[int] | None = None,
    ) -> Table:
        """Note a member's cube action, and play on if nobody else is awaited."""
        chouette, member = member_of(table, request)
        if not table.is_current(request.version):
            raise Stale
        said = chouette.say(table.match, member, action, only)
        is_unseen = chouette.is_unseen(table.match, member)
        return await self.change(table, said, at, request.event_id, member, quietly=is_unseen)

    async def change(
        self,
        old: Table,
        chouette: Chouette,
        at: float,
        event_id: int | None,
        by: int | None = None,
        *,
        quietly: bool = False,
        with_table: Table | None = None,
        shown_by: int | None = None,
    ) -> Table:
        """Save a changed chouette. `by` is the member whose cube action changed it.

        `quietly` leaves the live board in place, unless the turn passes to someone else.
        `with_table` holds other changes to `old`. With no `event_id`, no person has asked, though
        the answer to the request `shown_by` may show it.
        """
        table = (with_table or old).with_chouette(chouette)
        if entry := self._next_entry(table, event_id, by):
            new, entries = await self._autoplay.play(table, entry, at)
            return await self._store.save(old, new, entries, request_id=event_id or shown_by)
        has_new_captain = table.to_act is TEAM and table.seats[TEAM] != old.seats[TEAM]
        is_new_turn = has_new_captain or not {*table.awaited_members} <= {*old.awaited_members}
        table = timing.in_chouette(table, at, is_new_turn=is_new_turn)
        if quietly and not is_new_turn and table.seats == old.seats:
            return await self._store.save_quietly(old, table)
        return await self._store.save(old, table, request_id=event_id or shown_by)

    async def stop(self, table: Table, request: Request, at: float) -> Table:
        """Make this game the last, or end the chouette now if nobody has moved in it."""
        chouette, member = member_of(table, request)
        if member not in chouette.staying:
            raise Refusal(Message("You have left this chouette, so you cannot stop it."))
        color = BOX if member == chouette.box else TEAM
        stop = Stop(color, at_once=not table.match.game.moves)
        entry = Entry(stop, color, Cause.PLAYER, request.event_id, member)
        new, entries = await self._autoplay.play(table, entry, at)
        return await self._store.save_action(table, new, entries, request.event_id)

    async def time_is_up(self, table: Table, now: float) -> Table:
        """Go on without the team's silent members. With nobody else, the team is overdue."""
        chouette, clock = table.chouette, table.clock
        assert chouette is not None and clock is not None
        if chouette.captain not in table.awaited_members:
            return await self.change(table, chouette.without_waiting(), now, None)
        relieved = chouette.stepped_away(chouette.captain)
        if any(not stake.is_away for stake in relieved.in_play):
            return await self.change(table, relieved, now, None)
        return await self._store.save(table, replace(table, clock=clock.overdue()))

    async def remove(self, table: Table, player_id: int, now: float, event_id: int | None) -> None:
        """Take out someone who is gone for good. A side that has nobody else loses the game."""
        chouette, member = table.chouette, table.member_number(player_id)
        assert chouette is not None
        if member is None or member not in (*chouette.line, *chouette.joining):
            return
        left = chouette.gone(table.match, member)
        color = BOX if member == left.box else TEAM
        if not (table.match.game.moves and (color is BOX or left.is_deserted)):
            await self.change(table, left, now, None, shown_by=event_id)
            return
        entry = Entry(Forfeit(color), color, Cause.RULING, table.progress.event_id)
        new, entries = await self._autoplay.play(table.with_chouette(left), entry, now)
        await self._store.save(table, new, entries, request_id=event_id)

    def _next_entry(self, table: Table, event_id: int | None, by: int | None) -> Entry | None:
        """Return what is played because the chouette waits for nobody, if that is so."""
        chouette = table.chouette
        assert chouette is not None
        cause = Cause.PLAYER
        if event_id is None:
            cause, event_id = (
                Cause.RULING if by is None else Cause.COMPUTER,
                table.progress.event_id,
            )
        if chouette.must_end(table.match):
            return Entry(Stop(None, at_once=True), None, cause, event_id)
        if table.awaited_members:
            return None
        action = chouette.decision(table.match) or self._autoplay.next_roll(table, event_id)
        return Entry(action, table.to_act, cause, event_id, by)
