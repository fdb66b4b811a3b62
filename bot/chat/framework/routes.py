"""Each command is written once, and reached by slash, by typing and by button."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from bot.chat.framework.context import Context
from bot.chat.framework.throttle import TooFast

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


class Cost(Enum):
    PLAY = auto()
    """Never throttled."""
    TABLE = auto()
    """Counted as a command, but as quick as a move, so several may run at once."""
    PAGE = auto()
    COMMAND = auto()
    HEAVY = auto()


class Route(NamedTuple):
    handler: Handler
    cost: Cost
    private: bool

    async def follow(self, ctx: Context, *values: object, **options: object) -> None:
        ctx.answer_privately(self.private)
        throttle = ctx.app.throttle
        allowance = {
            Cost.PAGE: throttle.pages,
            Cost.TABLE: throttle.commands,
            Cost.COMMAND: throttle.commands,
            Cost.HEAVY: throttle.heavy,
        }.get(self.cost)
        if allowance and not allowance.take(ctx.player.id):
            raise TooFast
        async with throttle.in_hand(ctx.player.id) if self.cost is Cost.COMMAND else nullcontext():
            await self.handler(ctx, *values, **options)


COMMANDS: dict[str, Route] = {}
"""A subcommand's name is its group's, a space, and its own."""
GROUPS: dict[str, str] = {}
"""The description of each."""
TYPED: dict[str, Route] = {}
"""Commands that read their own typed text, and names that exist only for typing."""
BUTTONS: dict[str, Route] = {}
"""Old messages keep their buttons, so a verb and its details never change meaning."""


def _register(routes: dict[str, Route], name: str, cost: Cost, private: bool) -> Callable[[H], H]:
    def register(handler: H) -> H:
        if name in routes:
            raise ValueError(f"{name} is registered twice")
        routes[name] = Route(handler, cost, private)
        return handler

    return register


def command(name: str, cost: Cost = Cost.COMMAND, *, private: bool = False) -> Callable[[H], H]:
    """The handler's signature and docstring become the options and help that Discord shows."""
    return _register(COMMANDS, name, cost, private)


def typed(name: str, cost: Cost = Cost.COMMAND, *, private: bool = False) -> Callable[[H], H]:
    return _register(TYPED, name, cost, private)


def button(verb: str, cost: Cost = Cost.COMMAND, *, private: bool = False) -> Callable[[H], H]:
    return _register(BUTTONS, verb, cost, private)
