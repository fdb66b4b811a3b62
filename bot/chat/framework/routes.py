"""Leads slash commands, typed commands and clicks to their handlers.

A handler is a plain function that `@command`, `@typed` or `@button` has marked. The parameters
before its `ctx` name what it needs, and its feature gives those.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import nullcontext
from enum import Enum, auto
from functools import cache, partial
from itertools import takewhile
from types import ModuleType
from typing import Any, Literal, NamedTuple, TypeVar

from bot.chat.framework.context import Context
from bot.chat.framework.throttle import TooFast

Handler = Callable[..., Awaitable[Any]]
H = TypeVar("H", bound=Handler)
_Kind = Literal["command", "typed", "button"]


class Cost(Enum):
    """Which of a person's allowances a request uses."""

    PLAY = auto()
    """None: play is never throttled."""
    TABLE = auto()
    """Counted as a command, but as quick as a move, so several may run at once."""
    PAGE = auto()
    COMMAND = auto()
    HEAVY = auto()


class Route(NamedTuple):
    handler: Handler
    cost: Cost
    private: bool
    secret: bool = True
    """If its button is typed, a private answer waits behind Show me."""
    given: Mapping[str, object] = {}

    def bound(self, function: Handler) -> Handler:
        """Return the handler, or a function that suggests an option, with its needs filled in."""
        return partial(function, *(self.given[name] for name in needs_of(function)))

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
            await self.bound(self.handler)(ctx, *values, **options)


class Routes:
    def __init__(self) -> None:
        self.commands: dict[str, Route] = {}
        """A subcommand's name is its group's, a space, and its own."""
        self.groups: dict[str, str] = {}
        """The description of each group of commands."""
        self.typed: dict[str, Route] = {}
        """Commands that read their own typed text, and names that exist only for typing."""
        self.buttons: dict[str, Route] = {}

    def add(self, modules: Iterable[ModuleType], given: Mapping[str, object]) -> None:
        """Add the marked handlers of `modules`. A need that is not `given` fails here."""
        tables = {"command": self.commands, "typed": self.typed, "button": self.buttons}
        for module in modules:
            for handler in vars(module).values():
                if inspect.isfunction(handler) and handler.__module__ == module.__name__:
                    for kind, name, route in vars(handler).get("routes", ()):
                        if name in tables[kind]:
                            raise ValueError(f"The {kind} {name} has two handlers")
                        functions = handler, *vars(handler).get("suggestions", {}).values()
                        needs = {need for each in functions for need in needs_of(each)}
                        if missing := needs - given.keys():
                            raise ValueError(f"The {kind} {name} is not given {missing}")
                        tables[kind][name] = route._replace(given=given)

    def knows(self, typed_name: str) -> bool:
        return any(typed_name in names for names in (self.commands, self.typed, self.groups))


@cache
def needs_of(function: Handler) -> tuple[str, ...]:
    """Return the names of the parameters that come before the request."""
    names = inspect.signature(function).parameters
    return tuple(takewhile(lambda name: name not in ("ctx", "interaction"), names))


@cache
def request_signature(handler: Handler) -> inspect.Signature:
    """Return the handler's signature from its `ctx` on."""
    signature = inspect.signature(handler)
    parameters = list(signature.parameters.values())
    return signature.replace(parameters=parameters[len(needs_of(handler)) :])


def _mark(
    kind: _Kind, name: str, cost: Cost, private: bool, secret: bool = True
) -> Callable[[H], H]:
    def mark(handler: H) -> H:
        route = Route(handler, cost, private, secret)
        vars(handler).setdefault("routes", []).append((kind, name, route))
        return handler

    return mark


def command(name: str, cost: Cost = Cost.COMMAND, *, private: bool = False) -> Callable[[H], H]:
    """Mark a slash command. Its signature and docstring become its options and help."""
    return _mark("command", name, cost, private)


def typed(name: str, cost: Cost = Cost.COMMAND, *, private: bool = False) -> Callable[[H], H]:
    """Mark a typed command that reads its own text."""
    return _mark("typed", name, cost, private)


def button(
    verb: str, cost: Cost = Cost.COMMAND, *, private: bool = False, secret: bool = True
) -> Callable[[H], H]:
    """Mark the handler of the buttons whose ID begins with `verb`.

    Say `secret=False` if its answers are private only to keep the channel tidy.
    """
    return _mark("button", verb, cost, private, secret)


def durations(*options: str) -> Callable[[H], H]:
    """Name the options that are lengths of time, so that a typed `2 days` is one value."""

    def mark(handler: H) -> H:
        vars(handler)["durations"] = options
        return handler

    return mark


def suggests(**options: Handler) -> Callable[[H], H]:
    """Give options of a command their autocomplete, as `function(needs…, interaction, text)`."""

    def mark(handler: H) -> H:
        vars(handler)["suggestions"] = options
        return handler

    return mark
