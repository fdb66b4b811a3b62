"""Seats pairs at a match clock of seconds, which no command would allow."""

from collections.abc import Sequence
from pathlib import Path

from bot.app import real_time
from bot.backgammon.engine import Engine
from bot.backgammon.rules import Terms
from bot.matches.core import Core
from bot.matches.model.conditions import Conditions, TimeControl
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.matches.service.starting import NewMatch
from tests.loopback.pair import Pair
from tests.loopback.process import DATABASE

SHORT = TimeControl(per_turn=1, bank=1)
SECONDS = sum(SHORT)


async def start_matches(folder: Path, pairs: Sequence[Pair]) -> None:
    """Do this before the bot starts. Its start adds a minute to the first turn, and to no other."""
    core = Core(folder / DATABASE, Engine(), real_time())
    await core.open()
    for pair in pairs:
        seats = tuple(Player(person.id, "Player") for person in pair.players)
        conditions = Conditions(Terms(cube=False), time=SHORT)
        await core.starter.start([NewMatch(Place(*pair.channel), seats, conditions)], 1)
    await core.close()
