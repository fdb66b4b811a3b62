"""A round of 128 opens while another match is played, and a knockout is killed again and again."""

import asyncio
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measures import Targets, ms, percentile, sized
from benchmarks.tournament_league import late_rounds
from tests.loopback.faults import FORBIDDEN, RATE_LIMITED, UNAVAILABLE
from tests.loopback.knockout import Knockout
from tests.loopback.limits import UNLIMITED
from tests.loopback.pair import Pair
from tests.loopback.payloads import Person
from tests.loopback.process import Process
from tests.loopback.server import Loopback

_MOST_DELAY = 0.25
_THREADS = sized(64, least=8)


async def _moves(pair: Pair, enough: Callable[[list[float]], bool]) -> list[float]:
    """How long each took to be answered."""
    times: list[float] = []
    while not enough(times):
        await pair.begin()
        began = time.perf_counter()
        times.append((await pair.step()).at - began)
    return times


async def _open_a_round(folder: Path, targets: Targets) -> None:
    async with Loopback(UNLIMITED) as discord:
        cup, players = Knockout(discord, folder, 2 * _THREADS), (Person(11), Person(12))
        pair = Pair(discord, cup.onlooker, discord.add_channel(), players, length=25, cube=False)
        async with Process(discord.port, folder) as bot:
            await cup.fill()
            before = await _moves(pair, lambda times: len(times) == 200)
            discord.faults.inject("open_thread", *[RATE_LIMITED] * 3, UNAVAILABLE, FORBIDDEN)
            discord.faults.inject("send", *[RATE_LIMITED] * 3, FORBIDDEN)
            began = time.perf_counter()
            starting = asyncio.create_task(cup.start())
            times = await _moves(pair, lambda _: _invited(cup) == _THREADS)
            await starting
            took = time.perf_counter() - began
    targets.report(
        f"{2 * _THREADS} players, six 429s, a 503 and two 403s: "
        f"{len(cup.threads)} threads in {took:.1f} s",
        f"{_THREADS} threads and no error",
        len(cup.threads) == _THREADS and not bot.errors,
    )
    usual = percentile(before, 0.5)
    targets.report(
        f"{len(times)} moves meanwhile: the slowest {ms(max(times))}; "
        f"before it, the median {ms(usual)} and the slowest {ms(max(before))}",
        f"delayed by no more than {ms(_MOST_DELAY)}",
        max(times) - usual <= _MOST_DELAY,
    )


def _invited(cup: Knockout) -> int:
    return sum(bool(cup.said("**Ready**", thread)) for thread in cup.threads)


async def _kill(folder: Path, targets: Targets) -> None:
    async with Loopback(UNLIMITED) as discord:
        players = sized(32, least=4)
        cup = Knockout(discord, folder, players)
        await cup.play_through_kills(random.Random(), range(1, 6))
        problems = cup.problems()
    figures = f"{players} players through {cup.kills} kills: {'; '.join(problems) or 'no problem'}"
    targets.report(figures, "nothing lost or doubled", not problems)


def main() -> int:
    targets = Targets()
    # The league is timed in this process, so it goes before the others leave garbage to collect.
    for part in (late_rounds, _open_a_round, _kill):
        with TemporaryDirectory() as folder:
            asyncio.run(part(Path(folder), targets))
    return targets.exit_status


if __name__ == "__main__":
    sys.exit(main())
