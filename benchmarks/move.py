"""The CPU that a whole move adds to a bare discord.py command: `python -m benchmarks.move`."""

import asyncio
import random
import statistics
import sys
import tempfile
from collections.abc import Awaitable
from pathlib import Path

from benchmarks.hall import Hall
from benchmarks.measures import Targets, cpu_seconds, ms, sized
from benchmarks.picture import gnubg_picture_seconds, random_turns
from bot.render import board_png
from tests.loopback.limits import UNLIMITED
from tests.loopback.payloads import Channel, Person
from tests.loopback.process import Process
from tests.loopback.server import Loopback

TABLES = 30
MOVES = sized(400, least=50)
ROUNDS = sized(5)


async def _cpu_a_move(bot: Process, moves: Awaitable[None]) -> float:
    before = cpu_seconds(bot.pid)
    await moves
    await asyncio.sleep(0.1)  # the last old board is still losing its buttons
    return (cpu_seconds(bot.pid) - before) / MOVES


async def _bare_moves(discord: Loopback, channel: Channel) -> None:
    for _ in range(MOVES):
        await (await discord.slash(channel, Person(100), "move", notation="8/5 6/5"))


async def _run(folder: Path) -> int:
    rounds = []
    async with Loopback(UNLIMITED) as discord, Loopback(UNLIMITED) as other:
        hall, channel = Hall(discord, folder, TABLES), other.add_channel()
        async with (
            Process(discord.port, folder) as bot,
            Process(other.port, folder, ["benchmarks.bare_bot"]) as bare,
        ):
            await hall.begin()
            await hall.flat_out(MOVES, at_once=1)
            await _bare_moves(other, channel)
            for _ in range(ROUNDS):
                ours = await _cpu_a_move(bot, hall.flat_out(MOVES, at_once=1))
                least = await _cpu_a_move(bare, _bare_moves(other, channel))
                rounds.append((ours, least, await asyncio.to_thread(gnubg_picture_seconds)))
    ours, least, gnubg = map(statistics.median, zip(*rounds, strict=True))
    print(f"CPU of the whole process, as the median of {ROUNDS} rounds of {MOVES} moves.")
    print(f"A move: {ms(ours)}; a bare command: {ms(least)}; gnubg's picture: {ms(gnubg)}")
    targets = Targets()
    targets.report(
        f"Added: {ms(ours - least)}, 1/{gnubg / (ours - least):.1f} of gnubg's",
        f"at most a sixth, {ms(gnubg / 6)}",
        ours - least <= gnubg / 6,
    )
    return targets.exit_status


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "board.png").write_bytes(board_png(next(random_turns(random.Random(1)))))
        return asyncio.run(_run(Path(folder)))


if __name__ == "__main__":
    sys.exit(main())
