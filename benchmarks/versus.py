"""`move` and `load` beside an earlier commit, in turns: `python -m benchmarks.versus [COMMIT]`."""

import asyncio
import gc
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from pathlib import Path

from benchmarks.hall import Hall
from benchmarks.measures import Targets, cpu_seconds, ms, percentile
from tests.loopback.process import CHECKOUT, Process
from tests.loopback.server import Loopback

RELEASE = "fc62b03"
MATCHES = 1000
MOVES = 500
ROUNDS = 5


def _check_out(commit: str, folder: Path) -> Path:
    archive = folder / "release.tar"
    subprocess.run(["git", "archive", "-o", archive, commit], cwd=CHECKOUT, check=True)
    shutil.unpack_archive(archive, folder / commit)
    return folder / commit


async def _round(hall: Hall, bot: Process) -> dict[str, float]:
    cpu = cpu_seconds(bot.pid)
    await hall.flat_out(MOVES, at_once=1)
    await asyncio.sleep(0.1)  # the last old board is still being tidied
    cpu, start = cpu_seconds(bot.pid) - cpu, time.perf_counter()
    await hall.flat_out(MOVES, at_once=16)
    flat_out = time.perf_counter() - start
    waits = await hall.steadily(50, lambda sent: sent < MOVES)
    return {
        "CPU for a move": cpu / MOVES,
        "Time for a move, flat out": flat_out / MOVES,
        "Median wait at 50 a second": statistics.median(waits),
        "99% of waits at 50 a second": percentile(waits, 0.99),
    }


async def _run(folder: Path, commit: str, checkouts: tuple[Path, Path]) -> int:
    figures: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    async with AsyncExitStack() as stack:
        bots = []
        for checkout in checkouts:
            home = Path(tempfile.mkdtemp(dir=folder))
            discord = await stack.enter_async_context(Loopback())
            hall = Hall(discord, home, MATCHES)
            bot = Process(discord.port, home, PYTHONPATH=str(checkout))
            bots.append((hall, await stack.enter_async_context(bot)))
            await hall.begin()
        # The stand-in keeps every message, and sweeping them would pass for the bot's delay.
        gc.disable()
        for _ in range(ROUNDS):
            for side, (hall, bot) in enumerate(bots):
                for label, figure in (await _round(hall, bot)).items():
                    figures[label][side].append(figure)
    targets = Targets()
    print(f"{MATCHES:,} matches each, as the median of {ROUNDS} rounds of {MOVES} moves.")
    for label, sides in figures.items():
        now, then = map(statistics.median, sides)
        targets.report(
            f"{label}: {ms(now)} against {ms(then)} at {commit}, {then / now:.2f} times as fast",
            "no slower",
            now <= then,
        )
    return targets.exit_status


def main() -> int:
    commit = sys.argv[1] if sys.argv[1:] else RELEASE
    with tempfile.TemporaryDirectory() as folder:
        checkouts = CHECKOUT, _check_out(commit, Path(folder))
        return asyncio.run(_run(Path(folder), commit, checkouts))


if __name__ == "__main__":
    sys.exit(main())
