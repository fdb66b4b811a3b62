"""Keeps one live board at the bottom of a match's channel: as a request's answer, or by a post."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.backgammon.rules import Refusal
from bot.chat.delivery import old_boards
from bot.chat.delivery.old_boards import Posted
from bot.chat.delivery.pings import Presence, patience
from bot.chat.delivery.questions import remove_clicked
from bot.chat.framework.app import App
from bot.chat.framework.context import Context
from bot.chat.framework.feature import OwnCard, ResultLine
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.language import language_of
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.rate_limits import PATIENCE
from bot.chat.framework.watcher import Loss
from bot.chat.views.board_post import board_post, final_position_post, must_stay, pinging
from bot.chat.views.prompts import NO_DRAFT, Draft
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind
from bot.matches.model.place import Place
from bot.matches.model.records import BoardMessage
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.boards import BOARD, OVERDUE, PING, REDRAW, has_a_channel
from bot.matches.service.events import event_of
from bot.matches.service.requests import DamagedMatch, NoSuchMatch, Stale
from bot.matches.service.store import KEPT_IN_MEMORY
from bot.runtime.i18n import speaking
from bot.runtime.locks import KeyedLock
from bot.runtime.outbox import Order, Outgoing

log = logging.getLogger(__name__)

_DRAWN_AT_ONCE = 4
_REPLY_INSTEAD_AFTER = 5
_GIVE_WAY_AFTER = 1.0
"""Seconds that a post to the channel may hold up an answer, which no channel's limit applies to."""


class _Update(NamedTuple):
    """A board that is ready to go out, and what follows once it has."""

    item: Challenge | Table
    post: Post
    shown: BoardMessage
    """The one that it replaces."""
    keeps_old: bool
    final_position: Post | None
    """Of a game that has just ended, which the old board becomes."""
    ping_in: float | None

    @property
    def editable(self) -> int | None:
        """The old board, if it could be edited into this one with nothing lost."""
        is_quiet_turn = isinstance(self.item, Table) and self.item.is_open and not self.post.pings
        is_spent = not (self.keeps_old or self.final_position)
        return self.shown.message_id if is_quiet_turn and is_spent else None


class BoardPublisher:
    def __init__(
        self, app: App, result_lines: Sequence[ResultLine], cards: Mapping[str, OwnCard]
    ) -> None:
        self._app = app
        self._core = app.core
        self._result_lines = result_lines
        self._cards = cards
        self._presence = Presence(self._core.time.monotonic)
        self._order = KeyedLock[int]()
        self._sending: dict[int, asyncio.Timeout] = {}
        self._answers: list[int] = []
        """The match of each answer that is in hand, or waits for its turn."""
        self._live: LRUCache[int, Posted] = LRUCache(KEPT_IN_MEMORY)
        self._drafts: LRUCache[int, tuple[int, Draft]] = LRUCache(KEPT_IN_MEMORY)
        """With the version that each is for, so that a board posted anew keeps its taps."""
        self._drawing = asyncio.Semaphore(_DRAWN_AT_ONCE)
        self._core.events.store_as(BOARD, has_a_channel)
        app.poster.handle(BOARD, self._post_news, Order.LATEST, self._give_up)
        app.poster.handle(OVERDUE, self._post_overdue, Order.LATEST)
        app.poster.handle(REDRAW, self._redraw, Order.LATEST)
        self._core.scheduler.handle(PING, self._on_turn_waiting)

    async def answer(self, ctx: Context, item: Challenge | Table, *, again: bool = False) -> None:
        """Shows `item` as the answer to a request from its channel. If that fails, a post follows.

        `again` shows it although nothing has changed.
        """
        ctx.public_language = await language_of(self._core, item)
        ctx.answer_privately(False)
        if isinstance(item, Table):
            self._presence.note(item, ctx.player.id)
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
            self._ahead_of_posts(item.id),
        ):
            shown = await self._core.boards.latest(item.id)
            if shown.revision >= item.revision:
                item = await self._core.matches.find(item.id)
            for can_attach in (True, False) if ctx.can_attach else (False,):
                update = await self._prepare(
                    item, shown, can_attach, asker=ctx.player.id, tapped=ctx.clicked is not None
                )
                # The stored event stays until this succeeds, so whatever fails is tried again.
                try:
                    with suppress(Refusal):
                        await self._publish(update, await self._routes(ctx, update))
                except UNDELIVERED as error:
                    log.warning("Could not post match %s: %r", item.id, error)
                    if channels.note_refused_upload(ctx.place.server_id, error):
                        continue
                return

    async def draw(
        self,
        item: Challenge | Table,
        kind: EventKind | None,
        can_attach: bool,
        draft: Draft = NO_DRAFT,
        *,
        tapped: bool = True,
    ) -> Post:
        """Return the match's message, with what the features add to it."""
        own_card = self._cards.get(item.origin.kind)
        return await board_post(
            self._core, item, kind, can_attach, draft, self._result_lines, own_card, tapped=tapped
        )

    async def show_draft(self, ctx: Context, table: Table, draft: Draft) -> bool:
        """Draws a half-made play on the live board. False if that is not what was clicked."""
        self._presence.note(table, ctx.player.id)
        async with self._ahead_of_posts(table.id):
            if not (now := await self._core.matches.table(table.id)).is_current(table.version):
                raise Stale
            if not (now.is_open and await self._is_on_live_board(ctx, table)):
                return False
            ctx.public_language = await language_of(self._core, table)
            ctx.answer_privately(False)
            self._drafts[table.id] = table.version, draft
            await ctx.update(await self.draw(now, None, ctx.can_attach, draft))
            return True

    async def _is_on_live_board(self, ctx: Context, table: Table) -> bool:
        shown = await self._core.boards.latest(table.id)
        return ctx.clicked is not None and ctx.clicked == shown.message_id

    def _in_order(self, match_id: int) -> asyncio.Lock:
        return self._order(match_id)

    @asynccontextmanager
    async def _ahead_of_posts(self, match_id: int) -> AsyncIterator[None]:
        """Take the match's turn to show something. A post that is held up gives way."""
        if (sending := self._sending.pop(match_id, None)) and not sending.expired():
            sending.reschedule(asyncio.get_running_loop().time() + _GIVE_WAY_AFTER)
        self._answers.append(match_id)
        try:
            async with self._in_order(match_id):
                yield
        finally:
            self._answers.remove(match_id)

    async def _routes(self, ctx: Context, update: _Update) -> list[Callable[[], Awaitable[Posted]]]:
        item, post, shown = update[:3]
        if not isinstance(ctx, InteractionContext):
            return [partial(self._by_channel, item, post, ctx.event_id)]
        by_channel = partial(self._by_channel, item, post, seconds=_REPLY_INSTEAD_AFTER)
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
                    old = Posted(item.place.channel_id, ctx.clicked, "", ctx.interaction)
                    self._live[item.id] = old
        return [by_channel, by_reply] if ctx.answered else [by_reply]

    def _can_edit(self, ctx: Context, update: _Update) -> bool:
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

    async def _post_news(self, item: Outgoing) -> None:
        match_id, events = item.subject, self._core.boards.unshown(item.subject)
        for event in events:
            await self._app.requests.finished(event.request_id)
        with suppress(DamagedMatch):
            async with self._in_order(match_id):
                shown = await self._core.boards.latest(match_id)
                if shown.revision < event_of(item).revision:
                    await self._post_unasked(match_id, shown)
                elif self._core.boards.unshown(match_id):
                    await self._core.boards.mark_shown(match_id, shown)

    async def _give_up(self, item: Outgoing) -> None:
        """Treat a channel that takes no boards as lost, which tells its players."""
        if await self._core.matches.open_id_in(item.channel_id) == item.subject:
            self._app.watcher.report(Place(item.server_id, item.channel_id), Loss.LOCKED)
        await self._app.poster.tell_server(item)

    async def _on_turn_waiting(self, match_id: int) -> None:
        with suppress(DamagedMatch, NoSuchMatch):
            async with self._in_order(match_id):
                shown = await self._core.boards.latest(match_id)
                table = await self._core.matches.table(match_id)
                if table.to_act is None or table.is_paused or shown.revision < table.revision:
                    return
                if not (awaited := table.deciders(table.to_act)):
                    return
                idle = min(self._presence.idle_for(match_id, person) for person in awaited)
                if (left := patience(table) - idle) > 0:
                    await self._core.boards.ping_later(table, left)
                else:
                    await self._core.outbox.put(OVERDUE, match_id, table.place, at=table.revision)

    async def _post_overdue(self, item: Outgoing) -> None:
        with suppress(DamagedMatch):
            async with self._in_order(item.subject):
                shown = await self._core.boards.latest(item.subject)
                if (await self._core.matches.find(item.subject)).revision == item.details["at"]:
                    await self._post_unasked(item.subject, shown, overdue=True)

    async def _redraw(self, redraw: Outgoing) -> None:
        """Edit the match's message where it stands. One not yet posted will be up to date."""
        match_id = redraw.subject
        with suppress(DamagedMatch):
            async with self._in_order(match_id):
                shown = await self._core.boards.latest(match_id)
                item = await self._core.matches.find(match_id)
                if shown.message_id and shown.revision >= item.revision:
                    can_attach = self._app.channels.can_attach(item.place)
                    update = await self._prepare(item, shown, can_attach)
                    result = Posted(item.place.channel_id, shown.message_id)
                    await old_boards.rewrite(self._app, result, update.post)

    async def _post_unasked(
        self, match_id: int, shown: BoardMessage, *, overdue: bool = False
    ) -> None:
        async with self._drawing:
            item = await self._core.matches.find(match_id)
            if isinstance(item, Table) and item.awaits_computer:
                return  # its turn is an event too, and is shown together with this one
            can_attach = self._app.channels.can_attach(item.place)
            update = await self._prepare(item, shown, can_attach, overdue=overdue)
        nonce = f"{item.id}:{item.revision}+" if overdue else None
        seconds = _GIVE_WAY_AFTER if match_id in self._answers else None
        old = None if overdue else update.editable
        if old and not self._app.buttons.is_in_sight(item.place.channel_id, old):
            old = None  # the edit would start a clock that its player cannot see
        route = partial(self._by_channel, item, update.post, nonce, seconds, old)
        await self._publish(update, [route])

    async def _prepare(
        self,
        item: Challenge | Table,
        shown: BoardMessage,
        can_attach: bool,
        *,
        asker: int | None = None,
        overdue: bool = False,
        tapped: bool = False,
    ) -> _Update:
        """`overdue`: the ping that this board went without is now due."""
        unshown = self._core.boards.unshown(item.id)
        kinds = [e.kind for e in unshown if shown.revision < e.revision <= item.revision]
        kind = kinds[-1] if kinds else EventKind.CHANGED if overdue else None
        config = await self._core.settings.config(item.place.server_id)
        final_position = None
        version, draft = self._drafts.get(item.id, (None, NO_DRAFT))
        if not (isinstance(item, Table) and item.is_current(version)):
            draft = NO_DRAFT
        with speaking(await language_of(self._core, item)):
            post = await self.draw(item, kind, can_attach, draft, tapped=tapped)
            if isinstance(item, Table) and EventKind.PLAYED in kinds and not shown.keep:
                final_position = await final_position_post(self._core, item, can_attach)
        urgent = overdue or kind in (EventKind.RESUMED, EventKind.INTERRUPTED)
        pings, ping_in = self._presence.pings(item, post.pings, asker, urgent=urgent)
        post = pinging(item, post, pings)
        # A match that ends with no result gets no last picture, so the old one stays.
        has_board = item.status in (Status.PLAYING, Status.FINISHED)
        keeps_old = shown.keep or config.keep_boards or not has_board
        return _Update(item, post, shown, keeps_old, final_position, ping_in)

    async def _publish(
        self, update: _Update, routes: Sequence[Callable[[], Awaitable[Posted]]]
    ) -> None:
        item, shown = update.item, update.shown
        for route in routes[:-1]:
            with suppress(*UNDELIVERED):
                live = await route()
                break
        else:
            live = await routes[-1]()
        self._app.requests.note_post(live.message_id)
        was = self._live.pop(item.id, None)
        if item.is_open:
            self._live[item.id] = live
        if shown.message_id and shown.message_id != live.message_id:
            self._retire(was or Posted(item.place.channel_id, shown.message_id), update)
        board = BoardMessage(item.revision, live.message_id, must_stay(item))
        await self._core.boards.mark_shown(item.id, board, update.ping_in)

    def _retire(self, old: Posted, update: _Update) -> None:
        if update.final_position:
            work = partial(old_boards.rewrite, self._app, old, update.final_position)
        else:
            work = partial(
                old_boards.strip if update.keeps_old else old_boards.delete, self._app, old
            )
        self._core.jobs.submit(("old board", old.message_id), work)

    async def _by_channel(
        self,
        item: Challenge | Table,
        post: Post,
        nonce: object = None,
        seconds: float | None = None,
        editable: int | None = None,
    ) -> Posted:
        channel_id, nonce = item.place.channel_id, nonce or f"{item.id}:{item.revision}"
        channels = self._app.channels
        sending = asyncio.ensure_future(
            channels.send_or_edit(channel_id, post, nonce, editable)
            if editable
            else channels.send_board(channel_id, post, nonce)
        )
        try:
            async with asyncio.timeout(seconds) as self._sending[item.id]:
                return Posted(channel_id, await asyncio.shield(sending), post.text)
        except TimeoutError:
            self._core.jobs.submit(sending, partial(self._take_back, item, sending))
            raise
        finally:
            self._sending.pop(item.id, None)

    async def _take_back(self, item: Challenge | Table, sending: Awaitable[int]) -> None:
        """Undo a post or an edit that gave way to an answer, if Discord delivers it after all."""
        with suppress(*UNDELIVERED):
            late = Posted(item.place.channel_id, await sending)
            async with self._in_order(item.id):
                shown = await self._core.boards.latest(item.id)
            if shown.revision >= item.revision and shown.message_id != late.message_id:
                await old_boards.delete(self._app, late)
            elif shown.revision > item.revision:  # the edit has put the live board back in time
                await self._core.outbox.put(REDRAW, item.id, item.place)


async def _by_reply(ctx: Context, post: Post, *, in_place: bool = False) -> Posted:
    async with asyncio.timeout(PATIENCE):
        message_id = await (ctx.update if in_place else ctx.reply)(post)
    posted = Posted(ctx.place.channel_id, message_id, post.text)
    if isinstance(ctx, InteractionContext) and ctx.original == message_id:
        return posted._replace(interaction=ctx.interaction)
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
