"""Moves while the oldest of 100,000 matches is voided: `python -m benchmarks.void`."""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import archive
from benchmarks.measures import Targets, ms, sized
from tests.loopback.channels import Asked, Shown
from tests.loopback.limits import UNLIMITED
from tests.loopback.pair import Onlooker, Pair
from tests.loopback.payloads import Person
from tests.loopback.process import DATABASE, Process
from tests.loopback.server import Loopback

MATCHES, PLAYERS = sized(100_000, least=5000), sized(10_000, least=500)
_MODERATOR = Person(5, moderator=True)


async def _timed(asked: Asked) -> tuple[Shown, float]:
    start = time.perf_counter()
    shown = await asked
    return shown, shown.at - start


async def _measure(folder: Path, models: Path, share: int, targets: Targets) -> None:
    async with Loopback(UNLIMITED) as discord:
        channels = [discord.add_channel() for _ in range(50)]
        players = archive.player_ids(PLAYERS // share)
        finished = list(archive.pairings(channels, players, MATCHES // share))
        await archive.build(folder / DATABASE, models, finished, [])
        os.sync()  # or the bot's first checkpoint would flush all that was just built
        onlooker = Onlooker(folder)
        pair = Pair(discord, onlooker, channels[1], (Person(6), Person(7)), length=25, cube=False)
        async with Process(discord.port, folder) as bot:
            await pair.begin()
            await pair.step()
            _, listing = await _timed(await discord.slash(channels[2], _MODERATOR, "void"))
            question = await (await discord.slash(channels[2], _MODERATOR, "void", match=1))
            start, waits = time.perf_counter(), []
            await discord.click(_MODERATOR, question, "Void it")
            while onlooker.rows("SELECT 1 FROM rating_changes WHERE match_id = 1") and bot.running:
                waits.append((await _timed(await pair.act()))[1])
            targets.report(
                f"{len(finished):,} matches: listed in {ms(listing)}, and rated again in "
                f"{time.perf_counter() - start:.1f} s. The slowest of {len(waits)} moves meanwhile "
                f"took {ms(max(waits))}",
                "250 ms",
                max(waits) <= 0.25 and not bot.errors,
            )


async def _run(folder: Path) -> int:
    targets, models = Targets(), folder / "models.db"
    await archive.play_models(models)
    for share in (10, 1):
        await _measure(folder / str(share), models, share, targets)
    return targets.exit_status


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_run(Path(folder)))


if __name__ == "__main__":
    sys.exit(main())
