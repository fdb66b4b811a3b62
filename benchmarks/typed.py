"""The wait for a board in very fast typed play, under Discord's latency and rate limits."""

import asyncio
import statistics
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.hall import Hall
from benchmarks.measures import Targets, percentile, sized
from benchmarks.release import RELEASE, check_out
from tests.loopback.limits import REAL
from tests.loopback.pair import Pair
from tests.loopback.process import CHECKOUT, Process
from tests.loopback.server import Loopback, until

TABLES = 4
MOVES = sized(100, least=12)
THINKING = 0.25
"""Seconds from a board's appearance to the next move."""
TARGET = 1


async def _play(discord: Loopback, pair: Pair) -> list[float]:
    waits = []
    for _ in range(MOVES):
        await asyncio.sleep(THINKING)
        play, board, typed_at = pair.play(), pair.board, time.perf_counter()
        await discord.say(pair.channel, pair.on_turn, f"!move {play}")
        await until(lambda old=board: pair.board.board != old.board and pair.has_its_board())
        waits.append(pair.board.at - typed_at)
    return waits


async def _waits(checkout: Path, folder: Path) -> list[float]:
    home = Path(tempfile.mkdtemp(dir=folder))
    async with Loopback(REAL) as discord:
        hall = Hall(discord, home, TABLES)
        async with Process(discord.port, home, PYTHONPATH=str(checkout)) as bot:
            await hall.begin()
            tables = await asyncio.gather(*(_play(discord, pair) for pair in hall.idle))
            if bot.errors:
                raise RuntimeError(bot.log)
    return [wait for waits in tables for wait in waits]


def _figures(waits: list[float]) -> str:
    return (
        f"90% of {len(waits)} waits within {percentile(waits, 0.9):.2f} s, "
        f"median {statistics.median(waits):.2f} s, slowest {max(waits):.2f} s"
    )


async def _run(folder: Path, release: Path) -> int:
    ours, theirs = await asyncio.gather(_waits(CHECKOUT, folder), _waits(release, folder))
    print(f"{RELEASE}: {_figures(theirs)}")
    targets = Targets()
    met = percentile(ours, 0.9) <= TARGET
    targets.report(f"This code: {_figures(ours)}", f"90% within {TARGET} s", met)
    return targets.exit_status


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_run(Path(folder), check_out(RELEASE, Path(folder))))


if __name__ == "__main__":
    sys.exit(main())
