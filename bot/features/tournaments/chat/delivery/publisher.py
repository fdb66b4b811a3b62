"""Keeps a tournament's card up to date, and makes its announcements."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat.framework.app import App, Part
from bot.chat.framework.channels import UNKNOWN_CHANNEL
from bot.chat.framework.context import Context
from bot.chat.framework.post import UNDELIVERED, Post
from bot.features.tournaments.chat.cards import tournament_card
from bot.features.tournaments.chat.delivery.champions import crown
from bot.features.tournaments.chat.delivery.threads import TournamentThreads
from bot.features.tournaments.chat.notices import announcement
from bot.features.tournaments.model.edition import Edition
from bot.features.tournaments.model.notices import NoticeKind
from bot.features.tournaments.service import Tournaments
from bot.runtime.i18n import speaking
from bot.runtime.jobs import TryLater
from bot.runtime.locks import KeyedLock

log = logging.getLogger(__name__)


class TournamentPublisher(Part):
    def __init__(self, app: App, tournaments: Tournaments, threads: TournamentThreads) -> None:
        super().__init__(app)
        self._tournaments = tournaments
        self._threads = threads
        self._tournaments.outbox.on_change = self.publish
        self._cards = KeyedLock[int]()
        self._started = False
        app.client.add_listener(self._server_back, "on_guild_available")
        app.client.add_listener(self._server_back, "on_guild_join")

    async def start(self) -> None:
        self._started = True
        self._tournaments.outbox.catch_up()

    def publish(self, edition_id: int) -> None:
        self._threads.publish(edition_id)
        for work in (self._show_card, self._announce_all):
            job = partial(self._in_channel, edition_id, work)
            self.core.jobs.submit(("tournament", edition_id, work.__name__), job)

    async def card(self, edition: Edition, *, can_attach: bool) -> Post:
        rulings = await self._tournaments.lookup.rulings(edition)
        return await tournament_card(edition, rulings, can_attach=can_attach)

    async def answer(self, ctx: Context, edition: Edition) -> None:
        """Shows a new tournament's card as the request's answer. If that fails, a post follows."""
        try:
            async with self._cards(edition.id):
                message_id = await ctx.reply(await self.card(edition, can_attach=ctx.can_attach))
                await self._tournaments.outbox.mark_shown(edition, message_id)
        finally:
            self.publish(edition.id)

    async def _in_channel(
        self, edition_id: int, work: Callable[[Edition], Awaitable[None]]
    ) -> None:
        edition = await self._tournaments.lookup.find(edition_id)
        server = self.app.client.get_guild(edition.place.server_id)
        if server is None or server.unavailable:
            return  # it is published again when the server is back
        try:
            with speaking((await self.core.settings.config(server.id)).language):
                await work(edition)
        except UNDELIVERED as error:
            log.warning("Could not post tournament %s: %r", edition_id, error)
            if getattr(error, "code", None) != UNKNOWN_CHANNEL:
                raise TryLater from error
            await self._tournaments.organising.cancel(edition_id, None)
            for notice in await self._tournaments.outbox.unposted(edition_id):
                await self._tournaments.outbox.mark_posted(notice)
            edition = await self._tournaments.lookup.find(edition_id)
            await self._tournaments.outbox.mark_shown(edition, None)

    async def _show_card(self, edition: Edition) -> None:
        async with self._cards(edition.id):
            edition = await self._tournaments.lookup.find(edition.id)
            if edition.shown < edition.revision:
                await self._tournaments.outbox.mark_shown(edition, await self._put_card(edition))
        # Each thread that opens is a change, and one drawing at the end serves for them all.
        await self._threads.opened(edition.id)

    async def _put_card(self, edition: Edition) -> int:
        channels, channel_id = self.app.channels, edition.place.channel_id
        can_attach = self.app.permissions_in(edition.place).attach_files
        post = await self.card(edition, can_attach=can_attach)
        if edition.message_id is not None:
            with suppress(discord.NotFound):
                await channels.edit(channel_id, edition.message_id, post)
                return edition.message_id
        return await channels.send(
            channel_id, post, f"tc{edition.id}:{edition.message_id or 0:x}"[:25]
        )

    async def _announce_all(self, edition: Edition) -> None:
        for notice in await self._tournaments.outbox.unposted(edition.id):
            if notice.fixture_id is None:
                edition = await self._tournaments.lookup.find(edition.id)
                post = announcement(edition, notice)
                if notice.kind is NoticeKind.CHAMPION:
                    post = await crown(self._tournaments, self.app, edition, notice, post)
                await self.app.channels.send(edition.place.channel_id, post, f"tn{notice.id}")
                await self._tournaments.outbox.mark_posted(notice)

    async def _server_back(self, _server: discord.Guild) -> None:
        if self._started:
            self._tournaments.outbox.catch_up()
