"""Moves while 10,000 results are imported: `python -m benchmarks.moving_in`."""

import asyncio
import random
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from benchmarks.measures import Targets, ms, sized
from bot.features.club.model.sheet import MOST_ROWS
from tests.loopback.channels import Asked, Shown
from tests.loopback.limits import UNLIMITED
from tests.loopback.pair import Onlooker, Pair
from tests.loopback.payloads import Person
from tests.loopback.process import Process
from tests.loopback.server import Loopback

RESULTS, PLAYERS = sized(MOST_ROWS, least=500), 40
_MODERATOR = Person(5, moderator=True)


def _sheet() -> bytes:
    """Return results as a German Excel saves them."""
    chance, lines = random.Random(1), ["Datum;Spieler 1;Spieler 2;Punkte 1;Punkte 2"]
    for number in range(RESULTS):
        day = date(2010, 1, 1) + timedelta(number // 2)
        one, other = chance.sample(range(PLAYERS), 2)
        lines.append(f"{day:%d.%m.%Y};Jörg {one};Jörg {other};7;{chance.randrange(7)}")
    return "\r\n".join(lines).encode("cp1252")


async def _run(folder: Path) -> int:
    targets, onlooker = Targets(), Onlooker(folder)
    async with Loopback(UNLIMITED) as discord:
        table, office = discord.add_channel(), discord.add_channel()
        pair = Pair(discord, onlooker, table, (Person(6), Person(7)), length=25, cube=False)

        async def playing_through(what: str, asked: Asked, stored: int) -> Shown:
            """Play on until the bot answers, after which it must hold `stored` imported results."""
            waits: list[float] = []
            while not (waits and asked.answer.done()) and bot.running:
                start = time.perf_counter()
                waits.append((await (await pair.act())).at - start)
            answer = await asked
            ((count,),) = onlooker.rows("SELECT count(*) FROM matches WHERE origin = 'real board'")
            targets.report(
                f"{what} {RESULTS:,} results took {answer.at - asked.at:.1f} s. "
                f"The slowest of {len(waits)} moves meanwhile took {ms(max(waits))}",
                "250 ms",
                max(waits) <= 0.25 and count == stored and not bot.errors,
            )
            return answer

        async with Process(discord.port, folder) as bot:
            await pair.begin()
            await pair.step()
            asked = await discord.slash(office, _MODERATOR, "import", file=discord.upload(_sheet()))
            preview = await playing_through("Previewing", asked, 0)
            asked = await discord.click(_MODERATOR, preview, "Confirm")
            await playing_through("Importing", asked, RESULTS)
            panel = await (await discord.slash(office, _MODERATOR, "import"))
            asked = await discord.click(_MODERATOR, panel, "Export results")
            await playing_through("Exporting", asked, RESULTS)
            question = await (await discord.click(_MODERATOR, panel, "Undo 1"))
            asked = await discord.click(_MODERATOR, question, "Undo the import")
            await playing_through("Undoing", asked, 0)
    return targets.exit_status


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_run(Path(folder)))


if __name__ == "__main__":
    sys.exit(main())
