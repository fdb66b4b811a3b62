"""The use cases. Discord, the terminal, the clock and the computer all reach a match here."""

from collections.abc import Callable
from pathlib import Path

from bot.engine import Engine
from bot.service.clock import Clock
from bot.service.coach import Coach
from bot.service.computer import Computer
from bot.service.dealer import Dealer
from bot.service.lobby import Lobby
from bot.service.play import Play
from bot.service.privacy import Privacy
from bot.service.steward import Steward
from bot.service.tables import Tables
from bot.storage.careers import Careers
from bot.storage.choices import Choices
from bot.storage.database import Database
from bot.storage.leaderboards import Leaderboards
from bot.storage.matches import Matches
from bot.storage.reviews import Reviews


class Service:
    """`wall` tells the Unix time."""

    def __init__(self, database_path: Path, engine: Engine, wall: Callable[[], float]) -> None:
        self.database = database = Database(database_path)
        self.engine = engine
        self.clock = Clock(database, wall)
        self.matches = Matches(database)
        self.choices = Choices(database)
        self.careers = Careers(database)
        self.leaderboards = Leaderboards(database)
        self.reviews = Reviews(database)

        self.tables = Tables(self.matches, self.clock)
        dealer = Dealer(self.choices, self.clock)
        self.lobby = Lobby(self.tables, self.matches, dealer, self.clock)
        self.play = Play(self.tables, dealer, self.clock)
        self.steward = Steward(self.tables, self.matches, self.clock)
        self.computer = Computer(self.tables, dealer, engine)
        self.coach = Coach(self.tables, self.matches, self.reviews, engine)
        self.privacy = Privacy(database, self.tables, self.matches, self.choices, dealer)

    async def open(self) -> None:
        await self.database.open()

    async def close(self) -> None:
        await self.engine.close()
        await self.database.close()
