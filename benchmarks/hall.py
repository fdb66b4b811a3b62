"""Many tables in play at once, for the benchmarks of the real process."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

from tests.loopback.pair import Onlooker, Pair
from tests.loopback.payloads import Person
from tests.loopback.server import Loopback

SERVERS = 20


class Hall:
    """The matches are long and have no cube, so that every request is a whole `/move`."""

    def __init__(self, discord: Loopback, folder: Path, tables: int) -> None:
        discord.rest.recommended_shards = 2
        self.onlooker = Onlooker(folder)
        self._arrivals = random.Random(0)
        """Seeded, so that two halls which are compared get the same bursts."""
        self.idle = deque(
            Pair(
                discord,
                self.onlooker,
                discord.add_channel(1 + number % SERVERS),
                (Person(100 + 2 * number), Person(101 + 2 * number)),
                length=25,
                cube=False,
            )
            for number in range(tables)
        )

    async def begin(self) -> None:
        for pair in self.idle:
            await pair.begin()

    async def flat_out(self, moves: int, at_once: int) -> None:
        """The tables take turns, and each answer brings the next move."""
        left = iter(range(moves))

        async def play() -> None:
            for _ in left:
                await self._move(self.idle.popleft())

        await asyncio.gather(*(play() for _ in range(at_once)))

    async def steadily(self, a_second: int, going_on: Callable[[int], bool]) -> list[float]:
        """Seconds to each answer. Moves arrive at random, whether or not the bot keeps up.

        Each is timed from when it was due, so a delay on this side counts against the bot.
        """

        async def timed(pair: Pair, due: float) -> float:
            return await self._move(pair) - due

        moves: list[asyncio.Task[float]] = []
        due = time.perf_counter()
        while going_on(len(moves)):
            pair = self.idle.popleft()
            due += self._arrivals.expovariate(a_second)
            await asyncio.sleep(due - time.perf_counter())
            moves.append(asyncio.create_task(timed(pair, due)))
        return await asyncio.gather(*moves)

    async def _move(self, pair: Pair) -> float:
        shown = await pair.step()
        self.idle.append(pair)
        return shown.at
