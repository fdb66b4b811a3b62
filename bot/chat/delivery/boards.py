"""Shows a match's board as the answer to a request."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial

from bot.backgammon.rules import Refusal
from bot.chat.delivery.board_sender import BoardSender, Update
from bot.chat.delivery.old_boards import Posted
from bot.chat.delivery.questions import remove_clicked
from bot.chat.framework.app import App
from bot.chat.framework.context import Context
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.language import language_of
from bot.chat.framework.original import Original
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.rate_limits import PATIENCE
from bot.chat.views.prompts import Draft
from bot.matches.model.challenge import Challenge
from bot.matches.model.table import Table
from bot.matches.service.requests import Stale

log = logging.getLogger(__name__)

_REPLY_INSTEAD_AFTER = 5


class BoardPublisher:
    def __init__(self, app: App, sender: BoardSender) -> None:
        self._app = app
        self._core = app.core
        self._sender = sender
        self.draw = sender.draw

    async def answer(self, ctx: Context, item: Challenge | Table, *, again: bool = False) -> None:
        """Shows `item` as the answer to a request from its channel. If that fails, a post follows.

        `again` shows it although nothing has changed.
        """
        ctx.public_language = await language_of(self._core, item)
        ctx.answer_privately(False)
        if isinstance(item, Table):
            self._sender.presence.note(item, ctx.player.id)
            if item.awaits_computer:
                if not await self._is_on_live_board(ctx, item):
                    with suppress(*UNDELIVERED):
                        await ctx.defer()
                item = await self._core.computer.reply_to(item)
        if not (again or isinstance(ctx, InteractionContext)):
            return
        # Asking for the board in writing is chatter too, and must not hold up the next one.
        is_typed, channels = not isinstance(ctx, InteractionContext), self._app.channels
        async with (
            channels.behind_boards(ctx.place.channel_id) if is_typed else nullcontext(),
            self._sender.ahead_of_posts(item.id),
        ):
            shown = await self._core.boards.latest(item.id)
            if shown.revision >= item.revision:
                item = await self._core.matches.find(item.id)
            for can_attach in (True, False) if ctx.can_attach else (False,):
                update = await self._sender.prepare(
                    item, shown, can_attach, asker=ctx.player.id, tapped=ctx.clicked is not None
                )
                # The stored event stays until this succeeds, so whatever fails is tried again.
                try:
                    with suppress(Refusal):
                        await self._sender.publish(update, await self._routes(ctx, update))
                except UNDELIVERED as error:
                    log.warning("Could not post match %s: %r", item.id, error)
                    if channels.note_refused_upload(ctx.place.server_id, error):
                        continue
                return

    async def show_draft(self, ctx: Context, table: Table, draft: Draft) -> bool:
        """Draws a half-made play on the live board. False if that is not what was clicked."""
        self._sender.presence.note(table, ctx.player.id)
        async with self._sender.ahead_of_posts(table.id):
            if not (now := await self._core.matches.table(table.id)).is_current(table.version):
                raise Stale
            if not (now.is_open and await self._is_on_live_board(ctx, table)):
                return False
            ctx.public_language = await language_of(self._core, table)
            ctx.answer_privately(False)
            self._sender.drafts[table.id] = table.version, draft
            await ctx.update(await self._sender.draw(now, None, ctx.can_attach, draft))
            return True

    async def _is_on_live_board(self, ctx: Context, table: Table) -> bool:
        shown = await self._core.boards.latest(table.id)
        return ctx.clicked is not None and ctx.clicked == shown.message_id

    async def _routes(self, ctx: Context, update: Update) -> list[Callable[[], Awaitable[Posted]]]:
        item, post, shown = update[:3]
        if not isinstance(ctx, InteractionContext):
            return [partial(self._sender.by_channel, item, post, ctx.event_id)]
        by_channel = partial(self._sender.by_channel, item, post, seconds=_REPLY_INSTEAD_AFTER)
        by_reply = partial(_by_reply, ctx, post)
        ctx.answer_below(shown.message_id)
        is_on_it = ctx.clicked is not None and ctx.clicked == shown.message_id
        if is_on_it and isinstance(item, Challenge) and item.is_open:
            return [partial(_by_reply, ctx, post, in_place=True)]  # someone joined or left
        if ctx.clicked and is_on_it and not shown.keep:
            if self._can_edit(ctx, update):
                return [partial(_by_reply, ctx, post, in_place=True)]
            if not (update.keeps_old or update.final_position):
                # A reply would be headed by a quote of the board that is about to be deleted.
                await ctx.acknowledge()
                if ctx.answered:
                    old = Posted(
                        item.place.channel_id, ctx.clicked, "", Original.of(ctx.interaction)
                    )
                    self._sender.live[item.id] = old
        return [by_channel, by_reply] if ctx.answered else [by_reply]

    def _can_edit(self, ctx: Context, update: Update) -> bool:
        """Return whether an edit will do.

        An edit notifies nobody, and leaves the board above whatever was said since.
        """
        item = update.item
        if update.post.pings or update.final_position:
            return False
        if isinstance(item, Table) and item.progress.has_just_rolled and item.is_open:
            return True
        last = getattr(ctx.channel, "last_message_id", None) or 0
        return not update.keeps_old and last <= (ctx.clicked or 0)


async def _by_reply(ctx: Context, post: Post, *, in_place: bool = False) -> Posted:
    async with asyncio.timeout(PATIENCE):
        message_id = await (ctx.update if in_place else ctx.reply)(post)
    posted = Posted(ctx.place.channel_id, message_id, post.text)
    if isinstance(ctx, InteractionContext) and ctx.original_id == message_id:
        return posted._replace(original=Original.of(ctx.interaction))
    return posted


async def show(ctx: Context, item: Challenge | Table) -> None:
    await ctx.boards.answer(ctx, item)


async def played(ctx: Context, table: Table) -> None:
    """Shows an action, and clears away the menu or question that it was chosen from."""
    ctx.app.throttle.played(ctx.player.id)
    if isinstance(ctx, InteractionContext) and (message := ctx.interaction.message):
        is_live = message.id == (await ctx.core.boards.latest(table.id)).message_id
        answers_typing = message.reference is not None and message.interaction_metadata is None
        if ctx.clicked_in_private or (answers_typing and not is_live):
            await remove_clicked(ctx)
    await show(ctx, table)
