"""Opens the real bot in a simulated Discord channel, with a few members and no token."""

import argparse
import asyncio
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import discord
import simcord
from simcord.preview import Preview, _media

from bot.app import bot_with
from bot.backgammon.engine import Engine
from bot.features.services import Features
from bot.matches.core import Core
from bot.runtime.settings import Settings
from bot.runtime.uptime import Time

MODERATOR = "Mia"
EVERYONE = ("Alice", "Bob", "Carol", "Dave", "Erin", MODERATOR)
_A_DAY = 24 * 3600


class Server(NamedTuple):
    env: simcord.Env
    channel: Any
    members: tuple[Any, ...]


@asynccontextmanager
async def simulated_server(
    database: Path | None = None,
    names: Sequence[str] = EVERYONE[:2],
    monotonic: Callable[[], float] = time.perf_counter,
) -> AsyncIterator[Server]:
    """With no `database`, its matches go into one that is thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(message_content="on", shard_count=1)
        # simcord's own clock stands still, so the bot gets the real one.
        clocks = Time(time.time, monotonic)
        core = Core(database or Path(folder, "preview.db"), Engine(), clocks)
        bot = bot_with(settings, Features(core))
        env = simcord.Env(bot, settle_timeout=300)
        env.backend.bot_user.name = "Backgammon"
        # An ID tells when it was made, so these are the same in every run.
        env.backend.advance_clock(_A_DAY)
        guild = env.create_guild("Simulated server")
        channel = guild.create_text_channel("backgammon")
        moderators = guild.create_role("Mods", permissions=discord.Permissions(manage_guild=True))
        members = tuple(
            guild.add_member(env.create_user(name), roles=[moderators] * (name == MODERATOR))
            for name in names
        )
        _catch_up_with_the_clock(env)
        await env.start()
        try:
            await env.settle()
            yield Server(env, channel, members)
        finally:
            await bot.close()
            await env.shutdown()


def _catch_up_with_the_clock(env: simcord.Env) -> None:
    env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))


async def meet_deadlines(env: simcord.Env) -> bool:
    """Says whether the bot did anything. simcord's timers run only when it is told to skip time."""
    _catch_up_with_the_clock(env)
    before = len(env.backend.transcript)
    env.bot.core.scheduler.wake()
    await env.bot.core.jobs.idle()
    return len(env.backend.transcript) > before


async def preview(database: Path | None, port: int | None, open_browser: bool) -> None:
    # Changing viewer asks for every board at once, and simcord's limits would drop most of them.
    _media.MAX_QUEUE = 1000
    Preview._MAX_MEDIA_BYTES = 2**30
    async with simulated_server(database, EVERYONE) as (env, channel, (alice, bob, *others)):
        if await env.bot.core.matches.open_id_in(channel.id):
            await alice.slash(channel, "board")  # the messages of the last run are gone
        else:
            await alice.slash(channel, "challenge", opponent=bob)
        viewers = [bob, alice, *others]
        async with env.preview(channel, viewers=viewers, layout="channel", port=port) as page:
            print(f"A simulated channel is open at {page.url}")
            print(f"You can be any member. {MODERATOR} moderates. Ctrl+C ends it.", flush=True)
            if open_browser:
                webbrowser.open(page.url)
            closed = asyncio.ensure_future(page.wait_closed())
            while not (await asyncio.wait([closed], timeout=1))[0]:
                if await meet_deadlines(env):
                    with suppress(simcord.SetupError):  # a click is in hand, and redraws it
                        await page.refresh()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--database", type=Path, metavar="PATH", help="keep matches and ratings here between runs"
    )
    parser.add_argument("--port", type=int, help="on this machine's loopback address")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    args = parser.parse_args()
    with suppress(KeyboardInterrupt):
        asyncio.run(preview(args.database, args.port, not args.no_browser))


if __name__ == "__main__":
    main()
