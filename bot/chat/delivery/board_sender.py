"""Replaces a match's live board with the next, one at a time, however that is delivered."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.chat.delivery import old_boards
from bot.chat.delivery.old_boards import Posted
from bot.chat.delivery.pings import Presence
from bot.chat.framework.app import App
from bot.chat.framework.feature import OwnCard, ResultLine
from bot.chat.framework.language import language_of
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.views.board_post import board_post, final_position_post, must_stay, pinging
from bot.chat.views.prompts import NO_DRAFT, Draft
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind
from bot.matches.model.records import BoardMessage
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.boards import REDRAW
from bot.matches.service.store import KEPT_IN_MEMORY
from bot.runtime.i18n import speaking
from bot.runtime.locks import KeyedLock

_GIVE_WAY_AFTER = 1.0
"""Seconds that a post to the channel may hold up an answer, which no channel's limit applies to."""


class Update(NamedTuple):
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


class BoardSender:
    def __init__(
        self, app: App, result_lines: Sequence[ResultLine], cards: Mapping[str, OwnCard]
    ) -> None:
        self._app = app
        self._core = app.core
        self._result_lines = result_lines
        self._cards = cards
        self.presence = Presence(self._core.time.monotonic)
        self.in_order = KeyedLock[int]()
        """Held for a match by whoever shows something of it."""
        self.live: LRUCache[int, Posted] = LRUCache(KEPT_IN_MEMORY)
        self.drafts: LRUCache[int, tuple[int, Draft]] = LRUCache(KEPT_IN_MEMORY)
        """With the version that each is for, so that a board posted anew keeps its taps."""
        self._sending: dict[int, asyncio.Timeout] = {}
        self._answers: list[int] = []
        """The match of each answer that is in hand, or waits for its turn."""

    @asynccontextmanager
    async def ahead_of_posts(self, match_id: int) -> AsyncIterator[None]:
        """Take the match's turn to show something. A post that is held up gives way."""
        if (sending := self._sending.pop(match_id, None)) and not sending.expired():
            sending.reschedule(asyncio.get_running_loop().time() + _GIVE_WAY_AFTER)
        self._answers.append(match_id)
        try:
            async with self.in_order(match_id):
                yield
        finally:
            self._answers.remove(match_id)

    def time_for_post(self, match_id: int) -> float | None:
        """Return how long an unasked post may take, which is limited if an answer waits for it."""
        return _GIVE_WAY_AFTER if match_id in self._answers else None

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

    async def prepare(
        self,
        item: Challenge | Table,
        shown: BoardMessage,
        can_attach: bool,
        *,
        asker: int | None = None,
        overdue: bool = False,
        tapped: bool = False,
    ) -> Update:
        """Draw the next board. `overdue`: the ping that it went without is now due."""
        unshown = self._core.boards.unshown(item.id)
        kinds = [e.kind for e in unshown if shown.revision < e.revision <= item.revision]
        kind = kinds[-1] if kinds else EventKind.CHANGED if overdue else None
        config = await self._core.settings.config(item.place.server_id)
        final_position = None
        version, draft = self.drafts.get(item.id, (None, NO_DRAFT))
        if not (isinstance(item, Table) and item.is_current(version)):
            draft = NO_DRAFT
        with speaking(await language_of(self._core, item)):
            post = await self.draw(item, kind, can_attach, draft, tapped=tapped)
            if isinstance(item, Table) and EventKind.PLAYED in kinds and not shown.keep:
                final_position = await final_position_post(self._core, item, can_attach)
        urgent = overdue or kind in (EventKind.RESUMED, EventKind.INTERRUPTED)
        pings, ping_in = self.presence.pings(item, post.pings, asker, urgent=urgent)
        post = pinging(item, post, pings)
        # A match that ends with no result gets no last picture, so the old one stays.
        has_board = item.status in (Status.PLAYING, Status.FINISHED)
        keeps_old = shown.keep or config.keep_boards or not has_board
        return Update(item, post, shown, keeps_old, final_position, ping_in)

    async def publish(
        self, update: Update, routes: Sequence[Callable[[], Awaitable[Posted]]]
    ) -> None:
        """Deliver a board by the first route that works, and clear the old one away."""
        item, shown = update.item, update.shown
        for route in routes[:-1]:
            with suppress(*UNDELIVERED):
                live = await route()
                break
        else:
            live = await routes[-1]()
        self._app.requests.note_post(live.message_id)
        was = self.live.pop(item.id, None)
        if item.is_open:
            self.live[item.id] = live
        if shown.message_id and shown.message_id != live.message_id:
            self._retire(was or Posted(item.place.channel_id, shown.message_id), update)
        board = BoardMessage(item.revision, live.message_id, must_stay(item))
        await self._core.boards.mark_shown(item.id, board, update.ping_in)

    async def by_channel(
        self,
        item: Challenge | Table,
        post: Post,
        nonce: object = None,
        seconds: float | None = None,
        editable: int | None = None,
    ) -> Posted:
        channel_id, nonce = item.place.channel_id, nonce or f"{item.id}:{item.revision}"
        channels, sending = self._app.channels, None
        try:
            async with asyncio.timeout(seconds) as self._sending[item.id]:
                if editable:
                    await channels.pace_edits(channel_id)
                # An edit out of sight would start a clock that its player cannot see.
                sending = asyncio.ensure_future(
                    channels.send_or_edit(channel_id, post, nonce, editable)
                    if editable and self._app.buttons.is_in_sight(channel_id, editable)
                    else channels.send_board(channel_id, post, nonce)
                )
                return Posted(channel_id, await asyncio.shield(sending), post.text)
        except TimeoutError:
            if sending:
                self._core.jobs.submit(sending, partial(self._take_back, item, sending))
            raise
        except asyncio.CancelledError:
            if sending:  # the bot is stopping, and nobody will hear how the post ends
                sending.cancel()
            raise
        finally:
            self._sending.pop(item.id, None)

    def _retire(self, old: Posted, update: Update) -> None:
        if update.final_position:
            work = partial(old_boards.rewrite, self._app, old, update.final_position)
        else:
            work = partial(
                old_boards.strip if update.keeps_old else old_boards.delete, self._app, old
            )
        self._core.jobs.submit(("old board", old.message_id), work)

    async def _take_back(self, item: Challenge | Table, sending: Awaitable[int]) -> None:
        """Undo a post or an edit that gave way to an answer, if Discord delivers it after all."""
        with suppress(*UNDELIVERED):
            late = Posted(item.place.channel_id, await sending)
            async with self.in_order(item.id):
                shown = await self._core.boards.latest(item.id)
            if shown.revision >= item.revision and shown.message_id != late.message_id:
                await old_boards.delete(self._app, late)
            elif shown.revision > item.revision:  # the edit has put the live board back in time
                await self._core.outbox.put(REDRAW, item.id, item.place)
