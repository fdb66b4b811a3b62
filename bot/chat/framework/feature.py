"""What a feature adds to the bot in Discord."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType

from bot.backgammon.rules import Action, Choice
from bot.chat.framework.context import Context
from bot.chat.framework.post import Post
from bot.chat.framework.question import Asker
from bot.matches.model.challenge import Challenge
from bot.matches.model.preferences import Config
from bot.matches.model.table import Table

BeforePlay = Callable[[Context, Table, Action], Awaitable[bool]]
"""Returns True if it has answered the request itself, in which case nothing is played."""
AfterPlay = Callable[[Context, Table, Choice], Awaitable[object]]
"""Is told of a choice once it is played and shown, with the table as it stood before."""
OwnCard = Callable[[Challenge | Table, Post], Awaitable[Post]]
"""Returns a match's words and buttons, given the usual ones. A file replaces the usual board."""
ResultLine = Callable[[Table], Awaitable[str | None]]
"""Returns a line for the card of a finished match."""
NewHome = Callable[[Table], Awaitable[bool]]
"""Returns True if it has found another channel for a match that lost its own."""
AfterConfig = Callable[[int, Config], Awaitable[object]]
"""Is told of a server's new settings."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    """A feature's handlers, and its answers to the few things that the core asks of features."""

    handlers: Sequence[ModuleType]
    given: Mapping[str, object] = field(default_factory=dict)
    """What the handlers need, by the names of their parameters."""
    groups: Mapping[str, str] = field(default_factory=dict)
    """The description of each group of commands."""
    asker: Asker | None = None
    before_play: BeforePlay | None = None
    after_play: AfterPlay | None = None
    cards: Mapping[str, OwnCard] = field(default_factory=dict)
    """For the matches that the feature starts, by the kind of their origin."""
    result_line: ResultLine | None = None
    new_home: NewHome | None = None
    after_config: AfterConfig | None = None
