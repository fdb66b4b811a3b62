"""Tells of a result beyond its own channel: in a thread's parent, and in the results channel."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.chat.delivery.real_boards import is_real_board
from bot.chat.framework.app import App
from bot.chat.framework.audience import readers_also_see
from bot.chat.framework.markup import bold_members, bold_names, link, small
from bot.chat.framework.post import Post
from bot.chat.views.real_board import real_board_card
from bot.chat.views.records import match_heading
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind, MatchEvent
from bot.matches.model.place import TERMINAL, Place
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.events import Consumer
from bot.matches.service.requests import DamagedMatch, NoSuchMatch
from bot.narration.chouette import score_sheet
from bot.narration.standing import result_lines
from bot.narration.terms import title
from bot.runtime.outbox import Outgoing

_IN_PARENT, _IN_RESULTS, _RESULT = "result in parent", "results channel", "result"


class ResultPublisher:
    def __init__(self, app: App) -> None:
        self._app = app
        self._core = app.core
        for name, wants in ((_IN_PARENT, _in_a_thread), (_IN_RESULTS, _between_people)):
            app.core.events.subscribe(Consumer(name, wants, partial(self._address, name)))
        app.poster.handle(_RESULT, self._post)

    async def _address(self, name: str, events: Sequence[MatchEvent]) -> None:
        """Put the result in the outbox of the channel that is to hear of it."""
        core, last = self._core, events[-1]
        await self._app.requests.finished(last.request_id)
        place = (await core.matches.header(last.match_id)).place
        results = (await core.settings.config(place.server_id)).results_channel
        if place.private or (
            name == _IN_RESULTS and results in (place.channel_id, place.parent_id)
        ):
            return
        if target := place.parent_id if name == _IN_PARENT else results:
            async with core.database.transaction(durable=False) as tx:
                core.outbox.add(tx, _RESULT, last.match_id, Place(place.server_id, target))
                await core.events.handled(tx, name, last.match_id, last.revision)

    async def _post(self, item: Outgoing) -> None:
        with suppress(DamagedMatch, NoSuchMatch):
            table: Table | RealBoardResult | None = await self._core.real_boards.find(item.subject)
            table = table or await self._core.matches.table(item.subject)
            server = self._app.poster.server_of(item)
            target = server.get_channel(item.channel_id)
            source = server.get_channel(table.place.parent_id or table.place.channel_id)
            # A forum takes no messages.
            if (
                isinstance(target, discord.TextChannel)
                and source
                and readers_also_see(target, source)
            ):
                await self._app.channels.send(target.id, _result_post(table), item.id)


def _is_public_result(event: MatchEvent, table: Table) -> bool:
    ended = event.kind in (EventKind.FINISHED, EventKind.VOIDED)
    return ended and table.place.server_id != TERMINAL and not table.place.private


def _in_a_thread(event: MatchEvent, item: Challenge | Table | None) -> bool:
    if is_real_board(event, item):
        return True
    return isinstance(item, Table) and _is_public_result(event, item) and bool(item.place.parent_id)


def _between_people(event: MatchEvent, item: Challenge | Table | None) -> bool:
    if is_real_board(event, item):
        return True
    return isinstance(item, Table) and _is_public_result(event, item) and item.computer is None


def _result_post(table: Table | RealBoardResult) -> Post:
    if isinstance(table, RealBoardResult):
        return real_board_card(table)
    details = [title(table.terms), link(table.place, None)]
    if table.status is Status.VOID:
        lines = []
    elif table.chouette:
        lines = score_sheet(table, bold_members(table))
    else:
        lines = result_lines(table, bold_names(table))
    return Post("\n".join([match_heading(table), *lines, small(" · ".join(details))]))
