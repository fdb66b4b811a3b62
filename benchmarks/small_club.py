"""A small club's memory, with the engine's workers: `python -m benchmarks.small_club`.

The real process is told that its machine has 512 MB. Two tables play the computer, half play
Hypergammon, and every match is reviewed, so that each worker loads both engines.
"""

import asyncio
import re
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from benchmarks.measures import Targets, sized
from tests.loopback.limits import UNLIMITED
from tests.loopback.pair import COMPUTER, Onlooker, Pair
from tests.loopback.payloads import Person
from tests.loopback.process import Process
from tests.loopback.server import Loopback, until

TABLES = sized(4, least=2)
LEFT_BY_THE_SYSTEM = 380
"""Megabytes of a 512 MB machine, allowing about 130 for a Linux with no desktop."""
_COMMANDS = ("stats", "history", "leaderboard", "replay", "export", "dice")


def _family(pid: int) -> list[int]:
    """Return a process and its children, whichever thread started them."""
    members = [pid]
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                members.append(int(stat.parent.name))
    return members


def _megabytes(pid: int) -> float:
    """Return what is resident. Pages that the processes share count for each of them."""
    kibibytes = 0
    for member in _family(pid):
        with suppress(OSError):
            status = Path(f"/proc/{member}/status").read_text()
            kibibytes += sum(map(int, re.findall(r"VmRSS:\s+(\d+)", status)))
    return kibibytes * 1024 / 1e6


async def _watch(pid: int, samples: list[tuple[float, int]]) -> None:
    while True:
        samples.append((_megabytes(pid), len(_family(pid)) - 1))
        await asyncio.sleep(0.5)


async def _evening(discord: Loopback, pair: Pair) -> None:
    await pair.begin()
    while pair.status == "playing":
        await (await pair.act())
        await until(pair.has_its_board)
    for name in _COMMANDS:
        await (await discord.slash(pair.channel, pair.players[0], name))


async def _run(folder: Path) -> int:
    targets, samples, onlooker = Targets(), list[tuple[float, int]](), Onlooker(folder)
    async with Loopback(UNLIMITED) as discord:
        pairs = []
        for number in range(TABLES):
            players = Person(100 + number), COMPUTER if number < 2 else Person(200 + number)
            terms = {"length": 1, "variant": "hypergammon" if number % 2 else "backgammon"}
            pairs.append(Pair(discord, onlooker, discord.add_channel(), players, **terms))
        async with Process(discord.port, folder, ("benchmarks.small_machine", "run")) as bot:
            watching = asyncio.create_task(_watch(bot.pid, samples))
            await asyncio.gather(*(_evening(discord, pair) for pair in pairs))
            played_until = time.monotonic()
            while len(_family(bot.pid)) > 1 and time.monotonic() - played_until < 300:  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            watching.cancel()
            left, workers = _megabytes(bot.pid), len(_family(bot.pid)) - 1
            reviews = onlooker.rows("SELECT 1 FROM reviews WHERE result IS NOT NULL")
            if bot.errors or not reviews:
                raise RuntimeError(f"{len(reviews)} reviews were made.\n{bot.log}")
    peak, at_work = max(samples)
    targets.report(
        f"Peak over {len(reviews)} reviews, with {at_work} workers: {peak:.0f} MB",
        f"{LEFT_BY_THE_SYSTEM} MB",
        peak <= LEFT_BY_THE_SYSTEM,
    )
    targets.report(f"Once idle: {left:.0f} MB, with {workers} workers", "no worker", not workers)
    return targets.exit_status


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_run(Path(folder)))


if __name__ == "__main__":
    sys.exit(main())
