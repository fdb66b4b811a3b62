"""Each command is written once, and reached by slash, by typing and by button."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import nullcontext
from enum import Enum, auto
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import discord
from discord import app_commands

from bot.chat.ask import Ask, InteractionAsk
from bot.chat.throttle import TooFast

if TYPE_CHECKING:
    from bot.chat.client import BackgammonBot

Handler = Callable[..., Awaitable[None]]
Slash = app_commands.Command[Any, ..., None]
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

    async def follow(self, ask: Ask, *values: object, **options: object) -> None:
        throttle = ask.bot.throttle
        allowance = {
            Cost.PAGE: throttle.pages,
            Cost.TABLE: throttle.commands,
            Cost.COMMAND: throttle.commands,
            Cost.HEAVY: throttle.heavy,
        }.get(self.cost)
        if allowance and not allowance.take(ask.player.id):
            raise TooFast
        async with throttle.in_hand(ask.player.id) if self.cost is Cost.COMMAND else nullcontext():
            await self.handler(ask, *values, **options)


COMMANDS: dict[str, Route] = {}
TYPED: dict[str, Route] = {}
"""Commands that read their own typed text, and names that exist only for typing."""
BUTTONS: dict[str, Route] = {}
"""Old messages keep their buttons, so a verb and its details never change meaning."""


def _register(routes: dict[str, Route], name: str, cost: Cost) -> Callable[[H], H]:
    def register(handler: H) -> H:
        routes[name] = Route(handler, cost)
        return handler

    return register


def command(name: str, cost: Cost = Cost.COMMAND) -> Callable[[H], H]:
    """The handler's signature and docstring become the options and help that Discord shows."""
    return _register(COMMANDS, name, cost)


def typed(name: str, cost: Cost = Cost.COMMAND) -> Callable[[H], H]:
    return _register(TYPED, name, cost)


def button(verb: str, cost: Cost = Cost.COMMAND) -> Callable[[H], H]:
    return _register(BUTTONS, verb, cost)


def slash_command(name: str, route: Route) -> Slash:
    @wraps(route.handler)
    async def callback(interaction: discord.Interaction["BackgammonBot"], **options: Any) -> None:
        ask = InteractionAsk(interaction)
        await ask.bot.boundary.serve(ask, lambda: route.follow(ask, **options))

    run: Callable[..., Coroutine[Any, Any, None]] = callback
    return app_commands.command(name=name)(app_commands.guild_only(run))
