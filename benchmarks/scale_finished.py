"""Commands with 100,000 finished matches and 10,000 players, beside a tenth of that.

Everyone is on one server, which is the worst case for a leaderboard.
"""

import asyncio
import random
import statistics
import time
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks import archive
from benchmarks.measures import Targets, ms, sized
from tests.loopback.limits import UNLIMITED
from tests.loopback.pair import Onlooker, Pair
from tests.loopback.payloads import Person
from tests.loopback.process import DATABASE, Process
from tests.loopback.server import Loopback

MATCHES, PLAYERS = sized(100_000, least=1000), sized(10_000, least=100)
TIMES = sized(200, least=3)
COMMANDS = {
    "/leaderboard": ("leaderboard", {}),
    "/leaderboard table:pr": ("leaderboard", {"table": "pr"}),
    "/stats": ("stats", {}),
    "/history": ("history", {}),
}


class Club:
    def __init__(self, discord: Loopback, folder: Path, share: int) -> None:
        self.matches = MATCHES // share
        self._discord = discord
        self._folder = folder
        self._players = archive.player_ids(PLAYERS // share)
        self._channels = [discord.add_channel() for _ in range(50)]
        self._chance = random.Random(4)
        onlooker = Onlooker(folder)
        self._playing, self._resigning = (
            Pair(discord, onlooker, channel, self._two(), length=25, cube=False)
            for channel in self._channels[:2]
        )

    async def open(self, models: Path, processes: AsyncExitStack) -> None:
        finished = list(archive.pairings(self._channels, self._players, self.matches))
        await archive.build(self._folder / DATABASE, models, finished, [])
        await processes.enter_async_context(Process(self._discord.port, self._folder))
        await self._playing.begin()

    def _two(self) -> tuple[Person, Person]:
        black, white = self._chance.sample(self._players, 2)
        return Person(black), Person(white)

    async def finish_a_match(self) -> None:
        """Keeps the ratings changing, so that no answer can be the last one over again."""
        self._resigning.players = self._two()
        await self._resigning.begin()
        await self._resigning.step(resigning=1)

    async def time_move(self) -> float:
        await self._playing.begin()
        await asyncio.sleep(0.005)  # for the bot to tidy up after the last request
        asked = await self._playing.act()
        start = time.perf_counter()
        return (await asked).at - start

    async def time(self, name: str, **options: object) -> float:
        person = self._two()[0]
        await asyncio.sleep(0.005)
        start = time.perf_counter()
        shown = await (await self._discord.slash(self._channels[2], person, name, **options))
        if "too many commands at once" in shown.text or "went wrong" in shown.text:
            raise RuntimeError(shown.text)
        return shown.at - start


async def measure(folder: Path, models: Path, targets: Targets) -> None:
    async with (
        Loopback(UNLIMITED) as one,
        Loopback(UNLIMITED) as other,
        AsyncExitStack() as processes,
    ):
        clubs = Club(one, folder / "all", 1), Club(other, folder / "tenth", 10)
        waits = {label: ([], []) for label in (*COMMANDS, "A move")}
        for club in clubs:
            await club.open(models, processes)
        for _ in range(TIMES):
            for size, club in enumerate(clubs):
                await club.finish_a_match()
                for label, (name, options) in COMMANDS.items():
                    waits[label][size].append(await club.time(name, **options))
                waits["A move"][size].append(await club.time_move())
        print(f"Median time to the answer with {MATCHES:,} finished matches, {PLAYERS:,} players:")
        for label, sizes in waits.items():
            large, small = map(statistics.median, sizes)
            targets.report(
                f"  {label}: {ms(large)}, {large / small:.2f} times the {ms(small)} at a tenth",
                "within 2 times",
                large <= 2 * small,
            )
