"""What the bot sends to Discord for a tapped turn: `python -m benchmarks.uploads [CHECKOUT]`.

The players see only the messages, so any release's checkout can be measured.
"""

import asyncio
import random
import re
import sys
import tempfile
from pathlib import Path

from benchmarks.measures import Targets, sized
from tests.loopback.limits import UNLIMITED
from tests.loopback.payloads import Channel, Person
from tests.loopback.process import CHECKOUT, Process
from tests.loopback.server import Loopback

TABLES = sized(24, least=1)
TURNS = 40
TARGET_KB = 140


async def _tap_turns(discord: Loopback, channel: Channel) -> list[int]:
    """Return the size of each request in the turns that go from Roll to Confirm.

    The cube stays in the middle. A turn with a forced play, or none, takes one tap and is left out.
    """
    chance = random.Random(channel.id)
    black, white = Person(2 * channel.id), Person(2 * channel.id + 1)
    card = await (await discord.slash(channel, black, "challenge", opponent=white, length=25))
    board = await (await discord.click(white, card, "Accept"))
    sizes, turns, rolled_at = [], 0, None
    while turns < TURNS:
        if not board.has_file:
            raise RuntimeError(f"This is no board with a picture: {board.text}")
        moves = [label for label in board.buttons if "/" in label]
        label = chance.choice(moves) if moves else "Roll" if "Roll" in board.buttons else "Confirm"
        player = Person(int(re.findall(r"<@(\d+)>", board.text)[-1]))
        if label == "Roll":
            rolled_at = len(discord.received)
        board = await (await discord.click(player, board, label))
        if label == "Confirm" and rolled_at is not None:
            sizes += discord.received[rolled_at:]
            turns, rolled_at = turns + 1, None
    return sizes


async def _sizes(checkout: Path, folder: Path) -> list[int]:
    async with Loopback(UNLIMITED) as discord:
        channels = [discord.add_channel() for _ in range(TABLES)]
        async with Process(discord.port, folder, PYTHONPATH=str(checkout)):
            return [size for each in channels for size in await _tap_turns(discord, each)]


def main() -> int:
    checkout = Path(sys.argv[1]).resolve() if sys.argv[1:] else CHECKOUT
    with tempfile.TemporaryDirectory() as folder:
        sizes = asyncio.run(_sizes(checkout, Path(folder)))
    turns, targets = TABLES * TURNS, Targets()
    size, pictures = sum(sizes) / turns / 1000, sum(each > 10_000 for each in sizes) / turns
    targets.report(
        f"{size:.0f} kB a turn over {turns} turns, with {pictures:.1f} pictures in each",
        f"at most {TARGET_KB} kB",
        size <= TARGET_KB,
    )
    return targets.exit_status


if __name__ == "__main__":
    sys.exit(main())
