"""1,000 matches in play, in the real process on loopback: `python -m benchmarks.load`."""

import asyncio
import gc
import statistics
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from benchmarks.hall import SERVERS, Hall
from benchmarks.measures import Targets, cpu_seconds, ms, peak_megabytes, percentile, sized
from tests.loopback.channels import Asked, Shown
from tests.loopback.limits import UNLIMITED
from tests.loopback.pair import Pair
from tests.loopback.payloads import Person
from tests.loopback.process import Process
from tests.loopback.server import Loopback

MATCHES = sized(1000, least=100)
MOVES = sized(3000, least=50)
A_SECOND = 50
FLOOD_A_SECOND = 20
ANALYSTS = sized(4)


def _report(targets: Targets, label: str, waits: list[float]) -> None:
    slow = percentile(waits, 0.99)
    targets.report(
        f"{label}: 99% of {len(waits):,} moves within {ms(slow)}, "
        f"median {ms(statistics.median(waits))}, slowest {ms(max(waits))}",
        "the slowest within 250 ms",
        max(waits) <= 0.25,
    )


async def _play_out(pair: Pair) -> Shown:
    await pair.begin()
    while pair.status == "playing":
        result = await pair.step()
        pair.look()
    return result


async def _flood(discord: Loopback, person: Person, result: Shown, sent: list[Asked]) -> None:
    """The commands that draw or compute the most, far faster than anyone can type."""
    frame = await (await discord.click(person, result, "Replay"))
    commands = cycle(["gif", "stats", "dice", "replay", "export", "verify", "leaderboard"])
    for name in commands:
        if name == "gif":
            sent.append(await discord.click(person, frame, "Post this game as a GIF"))
        else:
            sent.append(await discord.slash(result.channel, person, name))
        await asyncio.sleep(1 / FLOOD_A_SECOND)


async def _analyse(discord: Loopback, hall: Hall, pairs: list[Pair], results: list[Shown]) -> None:
    """One 7-point match after another, so that the engine is never idle."""
    for pair, result in zip(pairs, results, strict=True):
        started = await (await discord.click(pair.players[0], result, "Analyze"))
        if started.private:
            raise RuntimeError(started.text)
        while hall.onlooker.rows("SELECT 1 FROM reviews WHERE result IS NULL"):  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def _run(folder: Path) -> int:
    targets = Targets()
    async with Loopback(UNLIMITED) as discord:
        hall = Hall(discord, folder, MATCHES)
        channels = [discord.add_channel(SERVERS + 1) for _ in range(ANALYSTS)]
        others = [
            Pair(discord, hall.onlooker, channel, (Person(n), Person(9)), length=7)
            for n, channel in enumerate(channels, 10)
        ]
        async with Process(discord.port, folder) as bot:
            # These matches are to be analysed from scratch, when asked.
            moderator = Person(8, moderator=True)
            await (await discord.slash(channels[0], moderator, "config", reviews=False))
            results = [await _play_out(pair) for pair in others]
            await hall.begin()
            # The stand-in keeps every message, and sweeping them would pass for the bot's delay.
            gc.disable()

            start, cpu = time.perf_counter(), cpu_seconds(bot.pid)
            await hall.flat_out(MOVES, at_once=16)
            rate, cpu = MOVES / (time.perf_counter() - start), cpu_seconds(bot.pid) - cpu
            targets.report(
                f"{MATCHES:,} matches, flat out: {rate:.0f} moves a second, {ms(cpu / MOVES)} of "
                "CPU each",
                "100 a second",
                rate >= 100,
            )

            waits = await hall.steadily(A_SECOND, lambda sent: sent < MOVES)
            _report(targets, f"At {A_SECOND} a second", waits)

            flood: list[Asked] = []
            flooding = asyncio.create_task(_flood(discord, others[0].players[1], results[0], flood))
            waits = await hall.steadily(A_SECOND, lambda sent: sent < MOVES)
            flooding.cancel()
            _report(targets, "While one person floods", waits)
            answers = [await asked for asked in flood]
            refused = sum("too many commands at once" in answer.text for answer in answers)
            print(f"  {len(flood):,} costly commands, of which {refused:,} were refused")

            analysing = asyncio.create_task(_analyse(discord, hall, others, results))
            waits = await hall.steadily(A_SECOND, lambda n: n < MOVES and not analysing.done())
            if not analysing.cancel():
                analysing.result()
            _report(targets, "While an analysis runs", waits)
            print(f"Peak memory, without the engine's worker: {peak_megabytes(bot.pid):.0f} MB")
            if bot.errors:
                raise RuntimeError(bot.log)
    return targets.exit_status


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_run(Path(folder)))


if __name__ == "__main__":
    sys.exit(main())
