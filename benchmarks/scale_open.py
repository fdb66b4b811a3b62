"""10,000 open matches: the memory they take, and what they add to a start."""

import statistics
import time
from pathlib import Path

from benchmarks import archive
from benchmarks.hall import Hall
from benchmarks.measures import Targets, cpu_seconds, ms, peak_megabytes, sized
from tests.loopback.limits import UNLIMITED
from tests.loopback.process import DATABASE, Process
from tests.loopback.server import Loopback

OPEN = sized(10_000, least=40)
STARTS = sized(7)


async def _start(discord: Loopback, folder: Path) -> tuple[float, float]:
    began = time.perf_counter()
    async with Process(discord.port, folder) as bot:
        return time.perf_counter() - began, peak_megabytes(bot.pid)


async def measure(folder: Path, models: Path, targets: Targets) -> None:
    full, empty = folder / "open", folder / "none"
    async with Loopback(UNLIMITED) as discord:
        hall = Hall(discord, full, OPEN)
        live = [archive.Seating(p.channel, p.players[0].id, p.players[1].id) for p in hall.idle]
        await archive.build(full / DATABASE, models, [], live)
        await archive.build(empty / DATABASE, models, [], [])
        starts = [
            (*await _start(discord, full), *await _start(discord, empty)) for _ in range(STARTS)
        ]
        many, memory, none, least = map(statistics.median, zip(*starts, strict=True))
        targets.report(
            f"Start-up with {OPEN:,} open matches: {many:.2f} s, {many / none:.2f} times the "
            f"{none:.2f} s with none",
            "within 1.5 times",
            many <= 1.5 * none,
        )
        targets.report(
            f"Memory after it: {memory:.0f} MB, against {least:.0f} MB with none",
            "under 200 MB",
            memory < 200,
        )
        async with Process(discord.port, full) as bot:
            cpu = cpu_seconds(bot.pid)
            await hall.flat_out(OPEN, at_once=8)
            cpu, memory = cpu_seconds(bot.pid) - cpu, peak_megabytes(bot.pid)
        targets.report(
            f"Peak memory after a move in every one: {memory:.0f} MB", "under 200 MB", memory < 200
        )
        print(f"  A move that first reads its match from the disk: {ms(cpu / OPEN)} of CPU")
        hall.onlooker.look_away()
