"""What a player does in a match. Each request is committed whole or refused whole."""

from collections.abc import Callable
from dataclasses import replace

from bot.notation import read_play
from bot.rules import (
    Accept,
    Action,
    Beaver,
    Color,
    Double,
    Drop,
    Forfeit,
    Illegal,
    Move,
    Phase,
    Refusal,
    Refuse,
    Resign,
    Step,
    Stop,
    Take,
    Win,
    expect,
)
from bot.service.clock import Clock
from bot.service.dealer import Dealer, next_roll
from bot.service.tables import Request, Tables, seat_of
from bot.storage.table import Cause, Entry, Table


def on_turn(table: Table, color: Color) -> None:
    if table.to_act is not color:
        raise Refusal("It is not your turn.")


def steps_meant(table: Table, color: Color, text: str) -> tuple[Step, ...]:
    on_turn(table, color)
    expect(table.match, Phase.TO_MOVE)
    game = table.match.game
    assert game.dice is not None
    return read_play(text, game.position, game.dice, color).steps


class Play:
    def __init__(self, tables: Tables, dealer: Dealer, clock: Clock) -> None:
        self._tables = tables
        self._dealer = dealer
        self._clock = clock

    async def move(self, request: Request, text: str) -> Table:
        return await self._act(request, lambda table, color: Move(steps_meant(table, color, text)))

    async def decide(
        self, request: Request, action: Move | Double | Take | Drop | Beaver | Accept | Refuse
    ) -> Table:
        def in_turn(table: Table, color: Color) -> Action:
            on_turn(table, color)
            return action

        return await self._act(request, in_turn)

    async def roll(self, request: Request, *, until_open: bool = False) -> Table:
        """`until_open` lets a player who is shut out on the bar waive their next cube decisions."""

        def rolled(table: Table, color: Color) -> Action:
            on_turn(table, color)
            if until_open and not table.match.game.seen_by(color).is_shut_out:
                raise Illegal("Rolling on is only for a player who is shut out on the bar.")
            return next_roll(table, request.event_id)

        return await self._act(request, rolled, rolling_on=until_open)

    async def resign(self, request: Request, win: Win) -> Table:
        """Nobody can give away more than the game could still cost them."""
        return await self._act(
            request, lambda table, color: Resign(color, min(win, table.match.most_to_lose(color)))
        )

    async def forfeit(self, request: Request) -> Table:
        return await self._act(request, lambda _, color: Forfeit(color))

    async def stop(self, request: Request) -> Table:
        return await self._act(request, lambda _, __: Stop())

    async def claim(self, request: Request) -> Table:
        def on_time(table: Table, color: Color) -> Action:
            if table.is_paused:
                raise Refusal("The clock is paused.")
            if table.deadline is None:
                raise Refusal("There is no clock to claim on in this game.")
            if table.to_act is color:
                raise Refusal("It is your turn, so there is nothing to claim.")
            if not table.turn_shown:
                raise Refusal("I could not show your opponent their turn. `/board` starts it.")
            if self._clock.now() < table.deadline:
                raise Refusal("Your opponent still has time.")
            return Forfeit(color.opponent, on_time=True)

        return await self._act(request, on_time)

    async def _act(
        self, request: Request, choose: Callable[[Table, Color], Action], rolling_on: bool = False
    ) -> Table:
        async with self._tables.held(request.match_id) as old:
            color = seat_of(old, request)
            action = choose(old, color)
            table = replace(old, rolling_on=color) if rolling_on else old
            if table.player(color) != request.player:
                renamed = {color.name.lower(): request.player}
                table = replace(table, **renamed)  # type: ignore[arg-type]
            by = action.color if isinstance(action, Forfeit) else color
            entry = Entry(action, by, Cause.PLAYER, request.event_id)
            return await self._tables.save(old, *await self._dealer.deal(table, entry))
