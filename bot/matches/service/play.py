"""What a player does in a match. Each request is committed whole or refused whole."""

from collections.abc import Callable

from bot.backgammon.notation import read_play
from bot.backgammon.rules import (
    Accept,
    Action,
    Beaver,
    Color,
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
    expect,
)
from bot.matches.model import resigning, timing
from bot.matches.model.progress import Cause, Entry
from bot.matches.model.table import AutoRoll, Table
from bot.matches.service.autoplay import AutoPlay, with_auto_roll
from bot.matches.service.deadlines import Deadlines
from bot.matches.service.requests import Request, on_turn, seat_of
from bot.matches.service.store import MatchStore
from bot.matches.service.taps import Taps
from bot.runtime.i18n import Message
from bot.runtime.storage.database import StorageTrouble
from bot.runtime.uptime import Uptime

Decision = Move | Double | Take | Drop | Beaver | Accept | Refuse


class NotShown(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("I could not show your opponent their turn."))


def roll_to_play(table: Table, color: Color) -> tuple[Position, Dice]:
    """Refuses unless `color` has checkers to move now."""
    on_turn(table, color)
    expect(table.match, Phase.TO_MOVE)
    game = table.match.game
    assert game.dice is not None
    return game.position, game.dice


def _ends_now(table: Table, color: Color) -> bool:
    """The opening roll is already showing, so dropping the game takes the opponent's consent."""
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
        taps: Taps,
        uptime: Uptime,
    ) -> None:
        self._store = store
        self._autoplay = autoplay
        self._deadlines = deadlines
        self._taps = taps
        self._uptime = uptime

    async def move(self, request: Request, text: str) -> Table:
        def read(table: Table, color: Color) -> Action:
            return Move(read_play(text, *roll_to_play(table, color), color).steps)

        return await self._act(request, read)

    async def decide(self, request: Request, action: Decision) -> Table:
        def in_turn(table: Table, color: Color) -> Action:
            on_turn(table, color)
            return action

        return await self._act(request, in_turn)

    async def roll(self, request: Request, then: AutoRoll | None = None) -> Table:
        """`then` also waives the player's next cube decisions."""

        def rolled(table: Table, color: Color) -> Action:
            on_turn(table, color)
            if then is AutoRoll.UNTIL_OPEN and not table.match.game.seen_by(color).is_shut_out:
                raise Illegal(
                    Message("Only a player who is shut out on the bar can roll until they enter.")
                )
            return self._autoplay.next_roll(table, request.event_id)

        return await self._act(request, rolled, then)

    async def roll_automatically(self, request: Request, on: bool) -> Table:
        """At any time. Switching it on with a roll waiting makes that roll."""
        async with self._store.locked_table(request.match_id) as table:
            color = seat_of(table, request)
            if not (on and table.match.may_double and table.to_act is color):
                setting = AutoRoll.ON if on else AutoRoll.OFF
                if table.auto_roll[color] is setting:
                    raise Refusal(Message("That is how it is set already."))
                new = with_auto_roll(table, color, setting)
                return await self._store.save(table, new, request_id=request.event_id)
        return await self.roll(request, AutoRoll.ON)

    async def resign(self, request: Request, win: Win) -> Table:
        """Nobody can give away more than the game could still cost them."""
        return await self._act(
            request, lambda table, color: Resign(color, min(win, table.match.most_to_lose(color)))
        )

    async def forfeit(self, request: Request) -> Table:
        return await self._act(request, lambda _, color: Forfeit(color))

    async def stop(self, request: Request) -> Table:
        return await self._act(request, lambda table, color: Stop(color, _ends_now(table, color)))

    async def claim(self, request: Request) -> Table:
        def on_time(table: Table, color: Color) -> Action:
            clock = table.clock
            if table.is_paused:
                raise Refusal(Message("The clock is paused."))
            if clock is None or table.computer is not None:
                raise Refusal(Message("There is no clock to claim on in this game."))
            if clock.color is color:
                raise Refusal(Message("It is your turn, so there is nothing to claim."))
            if clock.is_out(self._received(table, request)):
                return Forfeit(color.opponent, on_time=True)
            raise Refusal(Message("Your opponent still has time.")) if clock.running else NotShown()

        return await self._act(request, on_time)

    def _received(self, table: Table, request: Request) -> float:
        now = self._uptime.now(table.place.server_id)
        return now if request.received_at is None else min(now, request.received_at)

    async def _act(
        self,
        request: Request,
        choose: Callable[[Table, Color], Action],
        auto_roll: AutoRoll | None = None,
    ) -> Table:
        await self._taps.settled(request.match_id)
        async with self._store.locked_table(request.match_id) as old:
            color, at = seat_of(old, request), self._received(old, request)
            if old.conditions.forfeits_on_time and old.clock and old.clock.is_out(at):
                return await self._deadlines.forfeit_on_time(old, request.event_id)
            action = choose(old, color)
            if waiting := resigning.awaiting_teammates(old, color, request.player, action):
                return await self._store.save(old, waiting, request_id=request.event_id)
            table = timing.arrived(old.acted_on_by(request.player, color), color, at)
            if auto_roll and table.auto_roll[color] is not AutoRoll.ON:
                table = with_auto_roll(table, color, auto_roll)
            by = action.color if isinstance(action, Forfeit) else color
            member = old.member_number(request.player.id) if by is color else None
            entry = Entry(action, by, Cause.PLAYER, request.event_id, member)
            try:
                table, entries = await self._autoplay.play(table, entry, at)
                return await self._store.save(old, table, entries, request_id=request.event_id)
            except StorageTrouble:
                self._deadlines.note_refused(old, color, at)
                raise
