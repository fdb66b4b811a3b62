"""Tells what is done beside the turn in a message of its own, so that the live board stays put.

The message answers the player's command. If that fails, the outbox posts it in the channel.
"""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.chat.delivery.boards import played, show
from bot.chat.framework.app import App
from bot.chat.framework.context import Context
from bot.chat.framework.language import language_of
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.views.requests import aside_post
from bot.matches.core import Core
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import Aside
from bot.matches.model.table import Table
from bot.matches.service.requests import DamagedMatch
from bot.runtime.i18n import _, speaking
from bot.runtime.outbox import Order, Outgoing

log = logging.getLogger(__name__)


def deliver_asides(app: App) -> None:
    for aside in Aside:
        app.poster.handle(aside, partial(_post_unanswered, app), Order.LATEST)


async def show_request(ctx: Context, table: Challenge | Table) -> None:
    """Answer with what was done beside the turn, or with the board if the match has moved on."""
    if isinstance(table, Challenge):
        await show(ctx, table)
        return
    core = ctx.core
    waiting = [item for aside in Aside for item in core.outbox.waiting(aside, table.id)]
    own = next((item for item in waiting if item.details["request_id"] == ctx.event_id), None)
    if own is None:
        await played(ctx, table)
    elif table.place.channel_id == ctx.place.channel_id and await _answer(ctx, table, own):
        told = [item for item in waiting if item.kind == own.kind and item.id <= own.id]
        async with core.database.transaction(durable=False) as tx:
            core.outbox.remove(tx, told)


async def _answer(ctx: Context, table: Table, item: Outgoing) -> bool:
    """Answer the player with the item's message. Return whether Discord took it."""
    try:
        if ctx.clicked_in_private:
            ctx.answer_privately()
            await ctx.update(Post(_("Done. I will post it in the channel.")))
        ctx.public_language = await language_of(ctx.core, table)
        ctx.answer_privately(False)
        if post := await _worded(ctx.core, table, item):
            await ctx.reply(post)
    except UNDELIVERED as error:
        log.warning("Could not answer in match %s: %r", table.id, error)
        return False
    return True


async def _post_unanswered(app: App, item: Outgoing) -> None:
    await app.requests.finished(item.details["request_id"])
    if app.core.outbox.waiting(item.kind, item.subject)[-1:] != [item]:
        return  # the answer has told it, or a later item will
    with suppress(DamagedMatch):
        table = await app.core.matches.table(item.subject)
        if post := await _worded(app.core, table, item):
            await app.channels.send(table.place.channel_id, post, item.id)


async def _worded(core: Core, table: Table, item: Outgoing) -> Post | None:
    with speaking(await language_of(core, table)):
        post = aside_post(table, Aside(item.kind), core.uptime)
    if post is None:
        return None
    pings = [each for each in post.pings if (await core.settings.preferences(each)).pings]
    return replace(post, pings=pings)


async def close_request(ctx: Context, table: Table) -> None:
    """Show the answer that a button gave, and take the buttons off the request's message."""
    is_on_board = ctx.clicked == (await ctx.core.boards.latest(table.id)).message_id
    if ctx.clicked and not is_on_board:
        ctx.app.buttons.forget(ctx.place.channel_id, [ctx.clicked])  # or it is stripped twice
    await show_request(ctx, table)
    if ctx.clicked and not is_on_board:
        with suppress(*UNDELIVERED):
            await ctx.app.channels.strip(ctx.place.channel_id, ctx.clicked, None)
