"""Tells of a result beyond its own channel: in a thread's parent, and in the results channel."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import discord

from bot.chat.framework.app import App, Part
from bot.chat.framework.audience import readers_also_see
from bot.chat.framework.markup import bold_names, link, small
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.views.records import match_heading
from bot.features.club.chat.real_board_card import real_board_card
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind, MatchEvent
from bot.matches.model.place import TERMINAL
from bot.matches.model.real_board import RealBoardResult
from bot.matches.model.status import Status
from bot.matches.model.table import Table
from bot.matches.service.events import Consumer
from bot.matches.service.requests import DamagedMatch, NoSuchMatch
from bot.narration.standing import result_lines
from bot.narration.terms import title
from bot.runtime.i18n import speaking
from bot.runtime.jobs import TryLater

log = logging.getLogger(__name__)

_IN_PARENT, _IN_RESULTS = "result in parent", "results channel"
_TRIES = 12


class ResultPublisher(Part):
    """Each place has its own consumer, so that trouble in one repeats nothing in the other."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        for name, wants in ((_IN_PARENT, _in_a_thread), (_IN_RESULTS, _between_people)):
            self.core.events.subscribe(Consumer(name, wants, partial(self._on_events, name)))

    async def _on_events(self, name: str, events: Sequence[MatchEvent]) -> None:
        match_id = events[-1].match_id
        await self.app.requests.finished(events[-1].request_id)
        try:
            with suppress(DamagedMatch, NoSuchMatch):
                result = await self.core.real_boards.find(match_id)
                await self._tell(name, result or await self.core.matches.table(match_id))
        except (TryLater, *UNDELIVERED) as error:
            log.warning("Could not tell the result of match %s: %r", match_id, error)
            refused = isinstance(error, discord.Forbidden | discord.NotFound)
            if not refused and self.core.events.failures(name, match_id) < _TRIES:
                raise TryLater from error

    async def _tell(self, name: str, table: Table | RealBoardResult) -> None:
        place = table.place
        if place.private:
            return
        config = await self.core.settings.config(place.server_id)
        target_id = place.parent_id if name == _IN_PARENT else config.results_channel
        if name == _IN_RESULTS and target_id in (place.channel_id, place.parent_id):
            return
        server = self.app.client.get_guild(place.server_id)
        if not (server and target_id):
            return
        if server.unavailable:
            raise TryLater("the server is unavailable")
        target = server.get_channel(target_id)
        source = server.get_channel(place.parent_id or place.channel_id)
        # A forum takes no messages.
        if isinstance(target, discord.TextChannel) and source and readers_also_see(target, source):
            with speaking(config.language):
                post = _result_post(table)
            nonce = f"{'p' if name == _IN_PARENT else 'r'}{table.id}:{table.outcome.status}"
            await self.app.channels.send(target_id, post, nonce)


def _is_public_result(event: MatchEvent, table: Table) -> bool:
    ended = event.kind in (EventKind.FINISHED, EventKind.VOIDED)
    return ended and table.place.server_id != TERMINAL and not table.place.private


def _is_real_board(event: MatchEvent, item: Challenge | Table | None) -> bool:
    return item is None and event.kind in (EventKind.FINISHED, EventKind.VOIDED)


def _in_a_thread(event: MatchEvent, item: Challenge | Table | None) -> bool:
    if _is_real_board(event, item):
        return True
    return isinstance(item, Table) and _is_public_result(event, item) and bool(item.place.parent_id)


def _between_people(event: MatchEvent, item: Challenge | Table | None) -> bool:
    if _is_real_board(event, item):
        return True
    return isinstance(item, Table) and _is_public_result(event, item) and item.computer is None


def _result_post(table: Table | RealBoardResult) -> Post:
    if isinstance(table, RealBoardResult):
        return real_board_card(table)
    details = [title(table.terms), link(table.place, None)]
    lines = [] if table.status is Status.VOID else result_lines(table, bold_names(table))
    return Post("\n".join([match_heading(table), *lines, small(" · ".join(details))]))
