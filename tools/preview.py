"""Opens the real bot in a simulated Discord channel, with eight members and no token."""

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
from simcord.preview import _media

from bot.app import bot_with
from bot.backgammon.engine import Engine
from bot.features.services import Features
from bot.matches.core import Core
from bot.runtime.settings import Settings
from bot.runtime.uptime import Time
from bot.runtime.values.durations import duration_in
from tools.preview_window import PHONE, Window

MODERATOR = "Mia"
EVERYONE = ("Alice", "Bob", "Carol", "Dave", "Erin", "Farid", "Greta", MODERATOR)
_A_DAY = 24 * 3600
_HOPS = 24
_HELP = f"""Choose any member under "Viewing as". {MODERATOR} moderates.
The page goes to wherever that member was last pinged. Type these in the message box:
  .skip 2h   let that much time pass
  .go        go to the next thread or channel
  .go NAME   go to the newest one with NAME in its name
Ctrl+C ends the preview."""


class _Clock:
    """Real time, plus what has been skipped. simcord's own clock stands still."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self.skipped = 0.0
        self.time = Time(lambda: time.time() + self.skipped, lambda: monotonic() + self.skipped)


class _Discord(simcord.Env):
    clock: _Clock


class Server(NamedTuple):
    env: _Discord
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
        clock = _Clock(monotonic)
        core = Core(database or Path(folder, "preview.db"), Engine(), clock.time)
        bot = bot_with(settings, Features(core))
        env = _Discord(bot, settle_timeout=300)
        env.clock = clock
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


def _catch_up_with_the_clock(env: _Discord) -> None:
    env.backend.advance_clock(max(0, env.clock.time.wall() - env.now().timestamp()))


async def meet_deadlines(env: _Discord) -> bool:
    """Says whether the bot did anything. simcord's timers run only when it is told to skip time."""
    _catch_up_with_the_clock(env)
    before = len(env.backend.transcript)
    env.bot.core.alarm.ring()
    await env.bot.core.jobs.idle()
    return len(env.backend.transcript) > before


async def skip(env: _Discord, seconds: float) -> None:
    """Let time pass with the bot up. It goes in hops, since one deadline may set the next."""
    for _ in range(_HOPS):
        env.bot.core.uptime.expect_wake_up(seconds / _HOPS)
        env.clock.skipped += seconds / _HOPS
        await meet_deadlines(env)


async def obey(window: Window) -> None:
    """Carry out each `.skip` and `.go` that was typed, and take it out of the channel."""
    backend, here = window.env.backend, window.channel
    for message in list(backend.messages.get(here.id, {}).values()):
        order, _, rest = message.content.partition(" ")
        if order not in (".skip", ".go"):
            continue
        backend.delete_message(here.id, message.id)
        places = window.places()
        named = [place for place in places if rest.casefold() in place.name.casefold()]
        if order == ".skip" and (seconds := duration_in(rest)):
            await skip(window.env, seconds)
        elif order == ".go" and not rest:
            window.go_to(next((place for place in places if place.id > here.id), places[0]))
        elif order == ".go" and named:
            window.go_to(named[-1])
        else:
            print(f"Could not do {message.content!r}.\n{_HELP}", flush=True)


async def keep_up(window: Window) -> None:
    """Until the window closes, obey what is typed, meet deadlines and redraw what has changed."""
    transcript, drawn = window.env.backend.transcript, None
    closed = asyncio.ensure_future(window.wait_closed())
    while not (await asyncio.wait([closed], timeout=0.5))[0]:
        with suppress(simcord.SetupError):  # a click is in hand, so this waits for the next round
            await obey(window)
            await meet_deadlines(window.env)
            window.follow_the_viewer()
            if drawn != (now := (len(transcript), window.channel.id)):
                await window.refresh()
                drawn = now


async def preview(database: Path | None, port: int, width: int, open_browser: bool) -> None:
    # Changing viewer asks for every board at once, and simcord's limit would drop most of them.
    _media.MAX_QUEUE = 1000
    async with simulated_server(database, EVERYONE) as (env, channel, (alice, bob, *others)):
        if await env.bot.core.matches.open_id_in(channel.id):
            await alice.slash(channel, "board")  # the messages of the last run are gone
        else:
            await alice.slash(channel, "challenge", opponent=bob)
        async with Window(env, channel, [bob, alice, *others], width, port) as window:
            print(f"A simulated channel is open at {window.url}\n{_HELP}", flush=True)
            if open_browser:
                webbrowser.open(window.url)
            await keep_up(window)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--database", type=Path, metavar="PATH", help="keep matches and ratings here between runs"
    )
    parser.add_argument("--port", type=int, default=0, help="on this machine's loopback address")
    parser.add_argument("--width", type=int, default=PHONE, help="in pixels; a phone's by default")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    args = parser.parse_args()
    with suppress(KeyboardInterrupt):
        asyncio.run(preview(args.database, args.port, args.width, not args.no_browser))


if __name__ == "__main__":
    main()
