"""Gets each change to a match into its channel: as the request's own answer, or else by a post."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.chat.delivery.deletions import Deletions
from bot.chat.framework.app import App, Part
from bot.chat.framework.channels import PATIENCE, UNKNOWN_CHANNEL
from bot.chat.framework.context import Context
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.views.board_post import board_post
from bot.domain.challenge import Challenge
from bot.domain.events import MatchEvent
from bot.domain.records import BoardMessage
from bot.domain.table import Table
from bot.i18n import Message, speaking
from bot.rules import Refusal
from bot.service.background.jobs import TryLater
from bot.service.matches.requests import DamagedMatch
from bot.service.matches.store import KEPT_IN_MEMORY

log = logging.getLogger(__name__)

_TOKEN_LASTS = timedelta(minutes=14)
_TRIES_FOR_AN_ENDED_MATCH = 12
_DRAWN_AT_ONCE = 4
_GIVE_WAY_AFTER = 1.0
"""Seconds that a post to the channel may hold up an answer, which no channel's limit applies to."""


class _Live(NamedTuple):
    """What it takes to tidy a message once a newer one replaces it."""

    message_id: int
    text: str = ""
    interaction: discord.Interaction | None = None


class BoardPublisher(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._order: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._sending: dict[int, asyncio.Timeout] = {}
        self._live: LRUCache[int, _Live] = LRUCache(KEPT_IN_MEMORY)
        self._drawing = asyncio.Semaphore(_DRAWN_AT_ONCE)
        self.service.boards.deliver_with(self._on_events)
        self.service.unasked_reviews.on_reviewed.append(self._add_review)

    async def answer(
        self, ctx: Context, item: Challenge | Table, *, in_place: bool = False, again: bool = False
    ) -> None:
        """Shows `item` as the answer to a request from its channel. If that fails, a post follows.

        `in_place` edits the live board, if that is what was clicked. An edit notifies nobody.
        `again` shows it although nothing has changed.
        """
        ctx.answer_privately(False)
        if isinstance(item, Table) and item.awaits_computer:
            with suppress(*UNDELIVERED):
                await ctx.defer()
            item = await self.service.computer.reply_to(item)
        if not (again or isinstance(ctx, InteractionContext)):
            return
        if sending := self._sending.pop(item.id, None):
            sending.reschedule(asyncio.get_running_loop().time() + _GIVE_WAY_AFTER)
        async with self._order.setdefault(item.id, asyncio.Lock()):
            shown = await self.service.boards.latest(item.id)
            if shown.revision >= item.revision:
                item = await self.service.matches.find(item.id)
            post = await self._post(item, ctx.can_attach, shown)
            in_place = in_place and ctx.clicked == shown.message_id
            routes = [partial(self._by_reply, ctx, post, in_place)]
            if isinstance(ctx, InteractionContext) and ctx.answered and not in_place:
                routes.insert(0, partial(self._by_channel, item, post))
            # The stored event stays until this succeeds, so whatever fails is tried again.
            with suppress(TryLater, Refusal):
                await self._publish(item, shown, routes)

    async def _on_events(self, events: Sequence[MatchEvent]) -> None:
        match_id = events[-1].match_id
        for event in events:
            await self.app.requests.finished(event.request_id)
        with suppress(DamagedMatch):
            async with self._order.setdefault(match_id, asyncio.Lock()):
                shown = await self.service.boards.latest(match_id)
                if shown.revision < events[-1].revision:
                    await self._post_unasked(match_id, shown)
                elif self.service.boards.unshown(match_id):
                    await self.service.boards.mark_shown(match_id, shown)

    async def _add_review(self, match_id: int) -> None:
        """A result that is not shown yet will have the review's line when it is."""
        async with self._order.setdefault(match_id, asyncio.Lock()):
            shown = await self.service.boards.latest(match_id)
            item = await self.service.matches.find(match_id)
            if shown.message_id and shown.revision >= item.revision:
                can_attach = self.app.permissions_in(item.place).attach_files
                post = await self._post(item, can_attach, shown)
                with suppress(*UNDELIVERED):
                    await self.app.channels.edit(item.place.channel_id, shown.message_id, post)

    async def _post_unasked(self, match_id: int, shown: BoardMessage) -> None:
        async with self._drawing:
            item = await self.service.matches.find(match_id)
            if self.app.part(Deletions).is_gone(item.place):
                return
            if isinstance(item, Table) and item.awaits_computer:
                return  # its turn is an event too, and is shown together with this one
            post = await self._post(item, self.app.permissions_in(item.place).attach_files, shown)
        try:
            await self._publish(item, shown, [partial(self._by_channel, item, post)])
        except TryLater:
            if item.is_open or self.service.boards.failures(match_id) < _TRIES_FOR_AN_ENDED_MATCH:
                raise

    async def _post(self, item: Challenge | Table, can_attach: bool, shown: BoardMessage) -> Post:
        unshown = self.service.boards.unshown(item.id)
        kinds = [e.kind for e in unshown if shown.revision < e.revision <= item.revision]
        with speaking((await self.service.choices.config(item.place.server_id)).language):
            kind = kinds[-1] if kinds else None
            return await board_post(self.service, item, kind, can_attach=can_attach)

    async def _publish(
        self,
        item: Challenge | Table,
        shown: BoardMessage,
        routes: Sequence[Callable[[], Awaitable[_Live]]],
    ) -> None:
        for route in routes:
            try:
                live = await route()
                break
            except UNDELIVERED as error:
                log.warning("Could not post match %s: %s", item.id, str(error) or "no answer")
                if getattr(error, "code", None) == UNKNOWN_CHANNEL:
                    await self.app.part(Deletions).channel_gone(item.place.channel_id)
                    return
        else:
            raise TryLater
        was = self._live.pop(item.id, None)
        if item.is_open:
            self._live[item.id] = live
        if shown.message_id not in (None, live.message_id):
            assert shown.message_id is not None
            retire = partial(self._retire, item.place.channel_id, was or _Live(shown.message_id))
            self.service.jobs.submit(("old board", shown.message_id), retire)
        await self.service.boards.mark_shown(item.id, BoardMessage(item.revision, live.message_id))

    async def _by_reply(self, ctx: Context, post: Post, in_place: bool) -> _Live:
        async with asyncio.timeout(PATIENCE):
            message_id = await (ctx.update if in_place else ctx.reply)(post)
        if isinstance(ctx, InteractionContext) and ctx.original == message_id:
            return _Live(message_id, post.text, ctx.interaction)
        return _Live(message_id, post.text)

    async def _by_channel(self, item: Challenge | Table, post: Post) -> _Live:
        try:
            async with asyncio.timeout(None) as self._sending[item.id]:
                nonce = f"{item.id}:{item.revision}"
                return _Live(
                    await self.app.channels.send(item.place.channel_id, post, nonce), post.text
                )
        finally:
            self._sending.pop(item.id, None)

    async def _retire(self, channel_id: int, old: _Live) -> None:
        """Takes the buttons and the clock off an old board. If that fails they are only stale."""
        interaction = old.interaction
        with suppress(*UNDELIVERED):
            # An edit through the interaction does not count against the bot's rate limits.
            if interaction and discord.utils.utcnow() - interaction.created_at < _TOKEN_LASTS:
                await interaction.edit_original_response(content=old.text, view=None)
            else:
                await self.app.channels.strip(channel_id, old.message_id, old.text)


async def show(ctx: Context, item: Challenge | Table, *, in_place: bool = False) -> None:
    await ctx.app.part(BoardPublisher).answer(ctx, item, in_place=in_place)


async def played(
    ctx: Context, table: Table, *, receipt: Message | None = None, in_place: bool = False
) -> None:
    """Shows an action. `receipt` replaces the menu or draft that it was chosen from."""
    ctx.app.throttle.played(ctx.player.id)
    if receipt and ctx.clicked:
        ctx.answer_privately()
        with suppress(*UNDELIVERED):
            await ctx.update(Post(str(receipt)))
    await show(ctx, table, in_place=in_place)
