"""Opens the real bot in a simulated Discord channel, with two members and no token."""

import argparse
import asyncio
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import simcord
from simcord.preview import Preview, _media

from bot.chat.client import BackgammonBot
from bot.engine import Engine
from bot.service import Service
from bot.service.background.uptime import Time
from bot.settings import Settings


class Server(NamedTuple):
    env: simcord.Env
    channel: Any
    members: tuple[Any, Any]


@asynccontextmanager
async def simulated_server() -> AsyncIterator[Server]:
    """Its matches go into a database that is thrown away."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(message_content="on", shard_count=1)
        # simcord's own clock stands still, so the bot gets the real one.
        clocks = Time(time.time, time.perf_counter)
        bot = BackgammonBot(settings, Service(Path(folder, "preview.db"), Engine(), clocks))
        env = simcord.Env(bot, settle_timeout=300)
        env.backend.advance_clock(time.time() - env.now().timestamp())
        env.backend.bot_user.name = "Backgammon"
        await env.start()
        try:
            guild = env.create_guild("Simulated server")
            channel = guild.create_text_channel("backgammon")
            alice, bob = (guild.add_member(env.create_user(name)) for name in ("Alice", "Bob"))
            await env.settle()
            yield Server(env, channel, (alice, bob))
        finally:
            await bot.close()
            await env.shutdown()


async def preview(port: int | None, open_browser: bool) -> None:
    # Changing viewer asks for every board at once, and simcord's limits would drop most of them.
    _media.MAX_QUEUE = 1000
    Preview._MAX_MEDIA_BYTES = 2**30
    async with simulated_server() as (env, channel, (alice, bob)):
        await alice.slash(channel, "challenge", opponent=bob)
        async with env.preview(channel, viewers=[bob, alice], layout="channel", port=port) as page:
            print(f"A simulated channel is open at {page.url}")
            print(
                "Alice has challenged Bob. The page lets you be either. Ctrl+C ends it.", flush=True
            )
            if open_browser:
                webbrowser.open(page.url)
            closed = asyncio.ensure_future(page.wait_closed())
            while not (await asyncio.wait([closed], timeout=1))[0]:
                env.bot.service.scheduler.wake()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, help="on this machine's loopback address")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    args = parser.parse_args()
    with suppress(KeyboardInterrupt):
        asyncio.run(preview(args.port, not args.no_browser))


if __name__ == "__main__":
    main()
