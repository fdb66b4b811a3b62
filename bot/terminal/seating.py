"""Finds the terminal's match: one left open earlier, or a new one."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.backgammon.engine import why_unavailable
from bot.backgammon.rules import BACKGAMMON, Color
from bot.matches.core import Core
from bot.matches.model.conditions import Conditions, Origin
from bot.matches.model.place import TERMINAL, Place
from bot.matches.model.preferences import Config
from bot.matches.model.seats import Player, Seat
from bot.matches.model.table import Table
from bot.matches.service.challenge_options import ChallengeOptions
from bot.matches.service.starting import NewMatch
from bot.terminal.screen import say

BLACK, WHITE = Player(1, "Black"), Player(2, "White")


class Setup(NamedTuple):
    opponent: Seat
    conditions: Conditions

    @classmethod
    def of(cls, table: Table) -> "Setup":
        (opponent,) = table.seats[Color.WHITE].members
        return cls(opponent, table.conditions)


def new_event() -> int:
    """Stands in for the ID that Discord gives an event."""
    return secrets.randbits(62)


def setup_from(words: Sequence[str]) -> Setup:
    options = ChallengeOptions.from_words(
        [word for word in words if word not in ("friend", "computer")]
    )
    computer = "friend" not in words
    why = why_unavailable(options.variant or BACKGAMMON)
    if computer and why and "computer" not in words and not options.level:
        say(str(why), "So this is a game for two at one keyboard.")
        computer = False
    conditions = replace(options, rated=False, hints=True).conditions(Config(), computer=computer)
    return Setup(options.computer() if computer else WHITE, replace(conditions, time=None))


async def open_table(core: Core, setup: Setup | None) -> Table | None:
    """Return the latest open match with this setup, or with None the latest of all."""
    for match_id in reversed(await core.matches.open_for(BLACK.id)):
        table = await core.matches.find(match_id)
        if isinstance(table, Table) and setup in (None, Setup.of(table)):
            return table
    return None


async def new_table(core: Core, setup: Setup) -> Table:
    # Each match has a channel to itself, so starting one never ends another.
    place = Place(TERMINAL, -new_event())
    new = NewMatch(place, (BLACK, setup.opponent), setup.conditions, Origin("terminal"))
    return (await core.starter.start([new], new_event()))[0]
