"""Tries in one channel what a match needs of Discord, and reports each step's time or error."""

import platform
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import discord

from bot import __version__
from bot.backgammon.notation import read_id
from bot.backgammon.rules import BACKGAMMON, Color
from bot.chat.framework.access import require_moderator
from bot.chat.framework.context import Context
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.markup import small
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.rate_limits import PATIENCE, within
from bot.chat.framework.routes import Cost, button
from bot.chat.views.pictures import picture
from bot.render import Scene
from bot.runtime.i18n import _

_OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
_LONGEST_ERROR = 150


class _Report:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.has_failure = False

    @contextmanager
    def step(self, name: str, head_start: float = 0) -> Iterator[None]:
        """Time a step. If Discord refuses it, note Discord's own words and go on."""
        began = time.monotonic() - head_start
        try:
            yield
        except UNDELIVERED as error:
            self.has_failure = True
            words = " ".join(str(error).replace("`", "'").split()) or type(error).__name__
            self.lines += [f"❌ {name}", f"`{words[:_LONGEST_ERROR]}`"]
        else:
            # Translators: milliseconds.
            took = _("{number} ms", number=round((time.monotonic() - began) * 1000))
            self.lines.append(f"✅ {name}: {took}")


@button("selftest", Cost.HEAVY, private=True, secret=False)
async def self_test(ctx: Context) -> None:
    require_moderator(ctx)
    report = _Report()
    if isinstance(ctx, InteractionContext):
        with report.step(_("Answer a tap"), head_start=ctx.delay):
            await ctx.defer()
    await _try_a_board(ctx, report)
    if isinstance(ctx.channel, discord.TextChannel):
        await _try_a_thread(ctx, ctx.channel, report)
    versions = [
        f"backgammon-bot {__version__}",
        f"discord.py {discord.__version__}",
        f"Python {platform.python_version()}, {platform.system()}",
    ]
    verdict = (
        _("**A step failed.** If `/status` shows no cause, copy this report for my host.")
        if report.has_failure
        else _("**Every step worked.**")
    )
    await ctx.reply(Post("\n".join([verdict, *report.lines, small(f"`{', '.join(versions)}`")])))


async def _try_a_board(ctx: Context, report: _Report) -> None:
    channels, here = ctx.app.channels, ctx.place.channel_id
    scene = Scene(read_id(_OPENING, BACKGAMMON), viewer=Color.BLACK)
    post = Post(_("This board is a test. I will delete it in a moment."), await picture(scene))
    edited = replace(post, file=await picture(replace(scene, viewer=Color.WHITE)))
    board = None
    with report.step(_("Post a board")):
        board = await within(PATIENCE, channels.send(here, post, ctx.event_id))
    if board:
        with report.step(_("Edit it")):
            await channels.edit(here, board, edited)
        with report.step(_("Delete it")):
            await channels.delete(here, board)


async def _try_a_thread(ctx: Context, channel: discord.TextChannel, report: _Report) -> None:
    channels, thread = ctx.app.channels, None
    with report.step(_("Open a thread")):
        # Translators: the name of a thread.
        thread = await within(PATIENCE, channels.open_thread(channel, _("Backgammon test")))
    if thread:
        # Deleting a thread takes Manage Threads, which the bot does not ask for.
        with report.step(_("Post in the thread")):
            post = Post(_("This thread was a test. A moderator can delete it."))
            await within(PATIENCE, channels.send(thread, post, thread))
        with report.step(_("Close the thread")):
            await within(PATIENCE, ctx.app.client.http.edit_channel(thread, archived=True))
