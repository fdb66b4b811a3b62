"""Posts the boards that answer no request: after a typed move, a deadline or a failed answer."""

import asyncio
from contextlib import suppress
from functools import partial

from bot.chat.delivery import old_boards
from bot.chat.delivery.board_sender import BoardSender
from bot.chat.delivery.old_boards import Posted
from bot.chat.delivery.pings import patience
from bot.chat.framework.app import App
from bot.chat.framework.watcher import Loss
from bot.matches.model.place import Place
from bot.matches.model.records import BoardMessage
from bot.matches.model.table import Table
from bot.matches.service.boards import BOARD, OVERDUE, PING, REDRAW, has_a_channel
from bot.matches.service.events import event_of
from bot.matches.service.requests import DamagedMatch, NoSuchMatch
from bot.runtime.outbox import Order, Outgoing

_DRAWN_AT_ONCE = 4


class UnaskedBoards:
    def __init__(self, app: App, sender: BoardSender) -> None:
        self._app = app
        self._core = app.core
        self._sender = sender
        self._drawing = asyncio.Semaphore(_DRAWN_AT_ONCE)
        self._core.events.store_as(BOARD, has_a_channel)
        app.poster.handle(BOARD, self._post_news, Order.LATEST, self._give_up)
        self._core.outbox.put_off(BOARD, lambda i: app.requests.end_of(event_of(i).request_id))
        app.poster.handle(OVERDUE, self._post_overdue, Order.LATEST)
        app.poster.handle(REDRAW, self._redraw, Order.LATEST)
        self._core.scheduler.handle(PING, self._on_turn_waiting)

    async def _post_news(self, item: Outgoing) -> None:
        match_id, events = item.subject, self._core.boards.unshown(item.subject)
        for event in events:
            await self._app.requests.finished(event.request_id)
        if not self._core.boards.unshown(match_id):
            return  # the request's own answer showed it
        with suppress(DamagedMatch):
            async with self._sender.in_order(match_id):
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
            async with self._sender.in_order(match_id):
                shown = await self._core.boards.latest(match_id)
                table = await self._core.matches.table(match_id)
                if table.to_act is None or table.is_paused or shown.revision < table.revision:
                    return
                if not (awaited := table.deciders(table.to_act)):
                    return
                idle = min(self._sender.presence.idle_for(match_id, person) for person in awaited)
                if (left := patience(table) - idle) > 0:
                    await self._core.boards.ping_later(table, left)
                else:
                    await self._core.outbox.put(OVERDUE, match_id, table.place, at=table.revision)

    async def _post_overdue(self, item: Outgoing) -> None:
        with suppress(DamagedMatch):
            async with self._sender.in_order(item.subject):
                shown = await self._core.boards.latest(item.subject)
                if (await self._core.matches.find(item.subject)).revision == item.details["at"]:
                    await self._post_unasked(item.subject, shown, overdue=True)

    async def _redraw(self, redraw: Outgoing) -> None:
        """Edit the match's message where it stands. One not yet posted will be up to date."""
        match_id = redraw.subject
        with suppress(DamagedMatch):
            async with self._sender.in_order(match_id):
                shown = await self._core.boards.latest(match_id)
                item = await self._core.matches.find(match_id)
                if shown.message_id and shown.revision >= item.revision:
                    can_attach = self._app.channels.can_attach(item.place)
                    update = await self._sender.prepare(item, shown, can_attach)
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
            update = await self._sender.prepare(item, shown, can_attach, overdue=overdue)
        nonce = f"{item.id}:{item.revision}+" if overdue else None
        seconds = self._sender.time_for_post(match_id)
        old = None if overdue else update.editable
        route = partial(self._sender.by_channel, item, update.post, nonce, seconds, old)
        await self._sender.publish(update, [route])
