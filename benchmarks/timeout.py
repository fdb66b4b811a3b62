"""Times how long after a bank is empty the loss is shown, with Discord's usual delay."""

import asyncio
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.hall import Hall
from benchmarks.measures import Targets, sized
from tests.loopback.limits import REAL
from tests.loopback.pair import Pair
from tests.loopback.process import Process
from tests.loopback.server import Loopback, until
from tests.loopback.short_clock import SECONDS, start_matches

TARGET = 2
_ONE_WAY = 0.1
_APART = 0.15
"""Seconds between the tables, so that several ask about one connection at a time."""


async def _lateness(discord: Loopback, pair: Pair, delay: float) -> float:
    await asyncio.sleep(delay)
    board = await pair.step()
    history = discord.channels.history[pair.channel]
    loss = await until(lambda: next((m for m in history if "ran out of time" in m.text), None))
    return loss.at - board.at - SECONDS


async def measure(folder: Path) -> list[float]:
    async with Loopback(REAL) as discord:
        pairs = list(Hall(discord, folder, sized(20)).idle)
        await start_matches(folder, pairs)
        async with Process(discord.port, folder):
            await until(lambda: all(pair.has_its_board() for pair in pairs))
            discord.gateway.lag = _ONE_WAY
            return await asyncio.gather(
                *(_lateness(discord, pair, _APART * n) for n, pair in enumerate(pairs))
            )


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        seconds = asyncio.run(measure(Path(folder)))
    targets = Targets()
    figures = f"{len(seconds)} losses: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s"
    targets.report(figures, f"within {TARGET} s", max(seconds) <= TARGET)
    return targets.exit_status


if __name__ == "__main__":
    sys.exit(main())
