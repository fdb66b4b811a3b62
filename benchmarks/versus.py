"""`move` and `load` beside an earlier commit, in turns: `python -m benchmarks.versus [COMMIT]`."""

import asyncio
import gc
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.hall import Hall
from benchmarks.measures import Targets, cpu_seconds, ms, percentile, sized
from benchmarks.release import RELEASE, check_out
from tests.loopback.limits import UNLIMITED
from tests.loopback.process import CHECKOUT, Process
from tests.loopback.server import Loopback

MATCHES = sized(1000, least=120)
MOVES = 100
ROUNDS = sized(30)
FLAT_OUT = "Time for a move, flat out"
TIMES_AS_FAST = {FLAT_OUT: 1.4}
"""The targets. Every other figure must be no slower."""


@dataclass
class _Side:
    hall: Hall
    bot: Process
    cpu: float = 0
    flat_out: float = 0
    waits: list[float] = field(default_factory=list)

    async def play_one_at_a_time(self) -> None:
        before = cpu_seconds(self.bot.pid)
        await self.hall.flat_out(MOVES, at_once=1)
        await asyncio.sleep(0.02)  # the last old board is still being tidied
        self.cpu += cpu_seconds(self.bot.pid) - before

    async def play_flat_out(self) -> None:
        start = time.perf_counter()
        await self.hall.flat_out(MOVES, at_once=16)
        self.flat_out += time.perf_counter() - start

    async def play_steadily(self) -> None:
        self.waits += await self.hall.steadily(50, lambda sent: sent < MOVES)

    def figures(self) -> dict[str, float]:
        return {
            "CPU for a move": self.cpu / (ROUNDS * MOVES),
            FLAT_OUT: self.flat_out / (ROUNDS * MOVES),
            "Median wait at 50 a second": statistics.median(self.waits),
            "99% of waits at 50 a second": percentile(self.waits, 0.99),
        }


async def _run(folder: Path, commit: str, checkouts: tuple[Path, Path]) -> int:
    sides = []
    async with AsyncExitStack() as stack:
        for checkout in checkouts:
            home = Path(tempfile.mkdtemp(dir=folder))
            discord = await stack.enter_async_context(Loopback(UNLIMITED))
            hall = Hall(discord, home, MATCHES)
            bot = Process(discord.port, home, PYTHONPATH=str(checkout))
            sides.append(_Side(hall, await stack.enter_async_context(bot)))
            await hall.begin()
            await hall.flat_out(MATCHES, at_once=16)
        # The stand-in keeps every message, and sweeping them would pass for the bot's delay.
        gc.disable()
        # Short turns in changing order, since a machine's speed drifts within seconds.
        for number in range(ROUNDS):
            for play in (_Side.play_one_at_a_time, _Side.play_flat_out, _Side.play_steadily):
                for side in reversed(sides) if number % 2 else sides:
                    await play(side)
    targets = Targets()
    print(f"{MATCHES:,} matches each, over {ROUNDS} rounds of {MOVES} moves.")
    ours, theirs = (side.figures() for side in sides)
    for label, now in ours.items():
        then, least = theirs[label], TIMES_AS_FAST.get(label, 1)
        targets.report(
            f"{label}: {ms(now)} against {ms(then)} at {commit}, {then / now:.2f} times as fast",
            f"{least} times" if least > 1 else "no slower",
            now * least <= then,
        )
    return targets.exit_status


def main() -> int:
    commit = sys.argv[1] if sys.argv[1:] else RELEASE
    with tempfile.TemporaryDirectory() as folder:
        checkouts = CHECKOUT, check_out(commit, Path(folder))
        return asyncio.run(_run(Path(folder), commit, checkouts))


if __name__ == "__main__":
    sys.exit(main())
