"""A rated match, a board that is held up and a knockout of 32, under Discord's rate limits."""

import asyncio
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measures import Targets, sized
from tests.loopback.faults import Fault
from tests.loopback.knockout import Knockout
from tests.loopback.limits import REAL
from tests.loopback.pair import Onlooker, Pair
from tests.loopback.payloads import Person
from tests.loopback.process import Process
from tests.loopback.rated_match import play_to_the_leaderboard
from tests.loopback.server import Loopback, until

PLAYERS = sized(32, least=4)
MOST_SECONDS = 280
"""Under the window for opening threads, so that a bot which waits that out misses the target."""
HELD_FOR = sized(40, least=1)
"""Seconds of each of two 429s. At full size it is longer than any wait of the bot's own."""


def _trouble(discord: Loopback, bot: Process) -> list[str]:
    late = sum(asked.expired for asked in discord.channels.asked.values())
    return bot.errors + [f"{late} requests acknowledged too late"] * bool(late)


async def _match(folder: Path, targets: Targets) -> None:
    async with Loopback(REAL) as discord:
        players = Person(11), Person(12)
        pair = Pair(discord, Onlooker(folder), discord.add_channel(), players, length=1, cube=False)
        async with Process(discord.port, folder) as bot:
            began = time.perf_counter()
            ratings = await play_to_the_leaderboard(discord, pair)
            took, problems = time.perf_counter() - began, _trouble(discord, bot)
    targets.report(
        f"A rated match of {pair.version} actions in {took:.0f} s, with {len(ratings)} players on "
        f"the leaderboard: {'; '.join(problems) or 'no problem'}",
        "both players, and no problem",
        len(ratings) == 2 and not problems,
    )


async def _held_up_board(folder: Path, targets: Targets) -> None:
    async with Loopback(REAL) as discord:
        players = Person(11), Person(12)
        pair = Pair(discord, Onlooker(folder), discord.add_channel(), players, length=1, cube=False)
        async with Process(discord.port, folder) as bot:
            await pair.begin()
            await until(pair.has_its_board)
            discord.faults.inject("send", *[Fault(429, retry_after=HELD_FOR)] * 2)
            before, began = pair.version, time.perf_counter()
            await discord.say(pair.channel, pair.on_turn, f"!move {pair.play()}")
            with suppress(TimeoutError):
                await until(lambda: pair.has_its_board() and pair.version > before)
            late, problems = time.perf_counter() - began - 2 * HELD_FOR, _trouble(discord, bot)
    targets.report(
        f"A board {late:.1f} s after two 429s of {HELD_FOR} s: "
        f"{'; '.join(problems) or 'no problem'}",
        "within 5 s, and no problem",
        0 <= late <= 5 and not problems,
    )


async def _knockout(folder: Path, targets: Targets) -> None:
    async with Loopback(REAL) as discord:
        cup = Knockout(discord, folder, PLAYERS)
        async with Process(discord.port, folder) as bot:
            began = time.perf_counter()
            with suppress(TimeoutError):
                await asyncio.wait_for(cup.play(bot), MOST_SECONDS)
            took, problems = time.perf_counter() - began, cup.problems() + _trouble(discord, bot)
    targets.report(
        f"A knockout of {PLAYERS} in {took:.0f} s, with {discord.limits.refused.total()} answers "
        f"of 429: {'; '.join(problems) or 'no problem'}",
        f"a champion within {MOST_SECONDS} s, and nothing lost or doubled",
        not problems,
    )


def main() -> int:
    targets = Targets()
    for part in (_match, _held_up_board, _knockout):
        with TemporaryDirectory() as folder:
            asyncio.run(part(Path(folder), targets))
    return targets.exit_status


if __name__ == "__main__":
    sys.exit(main())
