"""What a player does in a match. Each request is committed whole or refused whole."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace

from bot.backgammon.notation import read_play
from bot.backgammon.rules import (
    Accept,
    Action,
    Beaver,
    Color,
    CubeAction,
    Dice,
    Double,
    Drop,
    Forfeit,
    Illegal,
    Move,
    Phase,
    Position,
    Refusal,
    Refuse,
    Resign,
    Stop,
    Take,
    Win,
    apply,
    expect,
)
from bot.matches.model import resigning, timing
from bot.matches.model.clock import State
from bot.matches.model.events import Aside
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.proposals import Asked, Offer, Proposal, Proposals
from bot.matches.model.table import AutoRoll, Table
from bot.matches.service.autoplay import AutoPlay, with_auto_roll
from bot.matches.service.chouette import ChouetteTurns, NotInAChouette, member_of
from bot.matches.service.deadlines import Deadlines
from bot.matches.service.holidays import Holidays
from bot.matches.service.requests import Request, Stale, on_turn, seat_of
from bot.matches.service.store import MatchStore
from bot.runtime.i18n import Message
from bot.runtime.uptime import Uptime

Decision = Move | Double | Take | Drop | Beaver | Accept | Refuse


class NotShown(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("I could not show your opponent their turn."))


class TimeIsUp(Refusal):
    def __init__(self) -> None:
        super().__init__(
            Message("The clock has run out. I am making sure that no move is still on its way.")
        )


def in_time(table: Table, at: float) -> None:
    """Refuse whatever is done after a clock that loses by itself has run out."""
    if table.conditions.forfeits_on_time and table.clock and table.clock.is_out(at):
        raise TimeIsUp


def roll_to_play(table: Table, color: Color) -> tuple[Position, Dice]:
    """Refuses unless `color` has checkers to move now."""
    on_turn(table, color)
    expect(table.match, Phase.TO_MOVE)
    game = table.match.game
    assert game.dice is not None
    return game.position, game.dice


def _ends_now(table: Table, color: Color) -> bool:
    """Return whether a stop ends the session at once.

    The opening roll is already showing, so dropping the game takes the opponent's consent.
    """
    moves = table.match.game.moves
    if table.computer is not None:
        return moves == 0 or (moves == 1 and table.match.game.turn is color)
    actions = [event.action for event in table.progress.recent_events]
    return moves == 0 and Stop(color.opponent) in actions


class Turns:
    def __init__(
        self,
        store: MatchStore,
        autoplay: AutoPlay,
        deadlines: Deadlines,
        holidays: Holidays,
        chouettes: ChouetteTurns,
        uptime: Uptime,
    ) -> None:
        self._store = store
        self._autoplay = autoplay
        self._deadlines = deadlines
        self._holidays = holidays
        self._chouettes = chouettes
        self._uptime = uptime

    async def move(self, request: Request, text: str) -> Table:
        def read(table: Table, color: Color) -> Action:
            return Move(read_play(text, *roll_to_play(table, color), color).steps)

        return await self._act(request, read)

    async def decide(self, request: Request, action: Decision) -> Table:
        if isinstance(action, Double | Take | Drop | Beaver) and await self._in_chouette(request):
            return await self.say(request, action)

        def in_turn(table: Table, color: Color) -> Action:
            on_turn(table, color)
            return action

        return await self._act(request, in_turn)

    async def roll(self, request: Request, then: AutoRoll | None = None) -> Table:
        """Roll the dice. `then` also waives the player's next cube decisions."""
        if then is None and await self._in_chouette(request):
            return await self.say(request, None)

        def rolled(table: Table, color: Color) -> Action:
            on_turn(table, color)
            if then is AutoRoll.UNTIL_OPEN and not table.match.game.seen_by(color).is_shut_out:
                raise Illegal(
                    Message(
                        "You can use that only when you are on the bar and all six entry points "
                        "are blocked."
                    )
                )
            return self._autoplay.next_roll(table, request.event_id)

        return await self._act(request, rolled, then)

    async def say(
        self, request: Request, action: CubeAction, only: Collection[int] | None = None
    ) -> Table:
        """Take a cube action in a chouette. The box may limit it to `only` some members' cubes."""
        at = await self.received(request)
        async with self._store.locked_table(request.match_id) as table:
            return await self._chouettes.say(table, request, action, at, only)

    async def _in_chouette(self, request: Request) -> bool:
        return (await self._store.table(request.match_id)).chouette is not None

    async def roll_automatically(self, request: Request, on: bool) -> Table:
        """Switch automatic rolls on or off. Switching on with a roll waiting makes that roll."""
        async with self._store.locked_table(request.match_id) as table:
            if table.chouette:
                raise NotInAChouette
            color = seat_of(table, request)
            if not (on and table.match.may_double and table.to_act is color):
                setting = AutoRoll.ON if on else AutoRoll.OFF
                if table.auto_roll[color] is setting:
                    raise Refusal(Message("That is already your setting."))
                new = with_auto_roll(table, color, setting)
                if table.to_act is not color:
                    return await self._store.save_quietly(table, new)
                return await self._store.save(table, new, request_id=request.event_id)
        return await self.roll(request, AutoRoll.ON)

    async def resign(self, request: Request, win: Win) -> Table:
        """Resign the game, or offer to. Nobody can give away more than it could still cost."""

        def resignation(table: Table, color: Color) -> Action:
            return Resign(color, min(win, table.match.most_to_lose(color)))

        return await self._act(request, resignation, as_request=True)

    async def accept_resignation(self, request: Request) -> Table:
        """Accept the offer that waits among the requests, which only now enters the log."""
        at = await self.received(request)
        async with self._store.locked_table(request.match_id) as old:
            color, asked = seat_of(old, request), old.proposals.awaited
            in_time(old, at)
            if asked is None or asked.offer is None:
                raise Refusal(Message("That request is no longer open."))
            if asked.by is color:
                raise Refusal(Message("It is your opponent who has to agree."))
            win, event_id, member = asked.offer
            offer = Entry(Resign(asked.by, win), asked.by, Cause.PLAYER, event_id, member)
            table = replace(old, progress=old.progress.after(offer), proposals=Proposals())
            member = old.member_number(request.player.id)
            accept = Entry(Accept(), color, Cause.PLAYER, request.event_id, member)
            table, entries = await self._autoplay.play(table, accept, at)
            return await self._store.save(
                old, table, [offer, *entries], request_id=request.event_id
            )

    async def forfeit(self, request: Request) -> Table:
        return await self._act(request, lambda _, color: Forfeit(color))

    async def play_on(self, request: Request) -> Table:
        """End a team's wish to resign. Any of its members may."""
        at = await self.received(request)
        async with self._store.locked_table(request.match_id) as table:
            color = seat_of(table, request)
            in_time(table, at)
            new = table.with_side(color, resigning.resigning_team(table, color).playing_on())
            return await self._store.save(table, new, request_id=request.event_id)

    async def stop(self, request: Request) -> Table:
        if await self._in_chouette(request):
            at = await self.received(request)
            async with self._store.locked_table(request.match_id) as table:
                return await self._chouettes.stop(table, request, at)
        return await self._act(request, lambda table, color: Stop(color, _ends_now(table, color)))

    async def claim(self, request: Request) -> Table:
        def on_time(table: Table, color: Color) -> Action:
            clock = table.clock
            if table.is_paused:
                raise Refusal(Message("The clock is paused."))
            if clock is None or table.computer is not None:
                raise Refusal(Message("This game has no clock, so you cannot claim a win on time."))
            if clock.color is color:
                raise Refusal(Message("It is your turn, so there is nothing to claim."))
            if clock.state is State.OVERDUE:
                return Forfeit(color.opponent, on_time=True)
            if clock.state is State.AWAY:
                raise Refusal(Message("Your opponent is away, so their clock is stopped."))
            if clock.is_out(self._uptime.now(table.place.server_id)):
                raise TimeIsUp
            if not clock.is_running:
                raise NotShown
            raise Refusal(Message("Your opponent still has time."))

        return await self._act(request, on_time, by_any_member=True)

    async def received(self, request: Request) -> float:
        """Return when Discord received the request, once any time out by then is ruled on."""
        now = self._uptime.now((await self._store.table(request.match_id)).place.server_id)
        at = now if request.received_at is None else min(now, request.received_at)
        await self._deadlines.settle(request.match_id, at)
        return at

    async def _act(
        self,
        request: Request,
        choose: Callable[[Table, Color], Action],
        auto_roll: AutoRoll | None = None,
        *,
        as_request: bool = False,
        by_any_member: bool = False,
    ) -> Table:
        """Play the action that `choose` returns.

        With `as_request`, a resignation that needs consent waits beside the turn.
        """
        at = await self.received(request)
        async with self._store.locked_table(request.match_id) as old:
            color = (_side_of if by_any_member and old.chouette else seat_of)(old, request)
            in_time(old, at)
            action = choose(old, color)
            if old.chouette and not (by_any_member or isinstance(action, Move)):
                raise NotInAChouette
            if waiting := resigning.awaiting_teammates(old, color, request.player, action, at):
                return await self._store.save_aside(
                    old, waiting, Aside.WISH_TO_RESIGN, request.event_id
                )
            by = action.color if isinstance(action, Forfeit) else color
            member = old.member_number(request.player.id) if by is color else None
            if as_request and isinstance(action, Resign) and _would_stall(old, action):
                offer = Offer(action.win, request.event_id, member)
                proposals = old.proposals.asked(Asked(Proposal.RESIGN, color, offer=offer))
                new = replace(old, proposals=proposals)
                return await self._store.save_aside(old, new, Aside.REQUEST, request.event_id)
            table = old.acted_on_by(request.player, color)
            if auto_roll and table.auto_roll[color] is not AutoRoll.ON:
                table = with_auto_roll(table, color, auto_roll)
            entry = Entry(action, by, Cause.PLAYER, request.event_id, member)
            table, entries = await self._autoplay.play(table, entry, at)
            table = await self._store.save_action(old, table, entries, request.event_id)
        was_away = old.clock is not None and old.clock.away[color] > at
        if was_away and old.computer is None and timing.is_play(action):
            # The move is made, so trouble here must not read as its refusal.
            with suppress(Refusal):
                await self._holidays.end(request.player.id)
        return table


def _side_of(table: Table, request: Request) -> Color:
    """Return the side for which a chouette's member claims.

    Anyone may claim against whoever is on the clock, since the computer never does.
    """
    chouette, member = member_of(table, request)
    if not table.is_current(request.version):
        raise Stale
    assert table.to_act is not None
    return table.to_act if member == chouette.mover(table.to_act) else table.to_act.opponent


def _would_stall(table: Table, resignation: Resign) -> bool:
    """Tell whether play would wait on a person's answer with a clock going."""
    needs_answer = apply(table.match, resignation).game.resignation is not None
    return needs_answer and table.clock is not None and table.computer is None
