"""Whether the real process's memory levels off: `python -m benchmarks.memory`.

Matches end often, so that the caches of matches fill within the run, as they do over months.
"""

import asyncio
import re
import statistics
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.hall import SERVERS, Hall
from benchmarks.measures import Targets, sized
from tests.loopback.limits import UNLIMITED
from tests.loopback.payloads import Person
from tests.loopback.process import Process
from tests.loopback.server import Loopback

TABLES = 100
ROUNDS, REQUESTS = sized(72, least=6), sized(1000, least=50)
_RESIGNING = 0.2
_ONE_COMMAND_IN = 25
_COMMANDS = ("stats", "history", "leaderboard", "replay", "export", "dice")
_MODERATOR = Person(5, moderator=True)


def _megabytes(pid: int) -> float:
    (kibibytes,) = re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 / 1e6


async def _run(folder: Path) -> int:
    targets, sizes = Targets(), []
    async with Loopback(UNLIMITED) as discord:
        hall = Hall(discord, folder, TABLES)
        pairs, commands = cycle(hall.idle), cycle(_COMMANDS)
        lounges = {n << 22: discord.add_channel(n) for n in range(1, SERVERS + 1)}
        async with Process(discord.port, folder) as bot:
            # The engine would fall ever further behind matches that end this fast.
            for channel in lounges.values():
                await (await discord.slash(channel, _MODERATOR, "config", reviews=False))
            for number in range(1, ROUNDS + 1):
                for request in range(REQUESTS):
                    pair = next(pairs)
                    if (request + number) % _ONE_COMMAND_IN:
                        await pair.step(_RESIGNING)
                    else:
                        lounge = lounges[pair.channel.server_id]
                        await (await discord.slash(lounge, pair.players[0], next(commands)))
                sizes.append(_megabytes(bot.pid))
                if number % 6 == 0:
                    print(f"After {number * REQUESTS:,} requests: {sizes[-1]:.1f} MB", flush=True)
            if bot.errors:
                raise RuntimeError(bot.log)
    last = sizes[-ROUNDS // 3 :]
    slope = statistics.linear_regression(range(len(last)), last).slope * 1000 / REQUESTS
    targets.report(
        f"Over the last third: {slope:.2f} MB more for each 1,000 requests", "0.1 MB", slope <= 0.1
    )
    return targets.exit_status


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_run(Path(folder)))


if __name__ == "__main__":
    sys.exit(main())
