"""Keeps a tournament's card up to date, makes its announcements, and crowns its champion."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.chat.delivery.tournament_threads import TournamentThreads
from bot.chat.framework.app import App, Part
from bot.chat.framework.channels import PATIENCE, UNKNOWN_CHANNEL
from bot.chat.framework.context import Context
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.roles import check_grantable
from bot.chat.views.tournament_cards import season_post, tournament_card
from bot.chat.views.tournament_notices import announcement
from bot.domain.tournament.edition import Edition
from bot.domain.tournament.notices import Notice, NoticeKind
from bot.i18n import _, speaking
from bot.rules import Refusal
from bot.service.background.jobs import TryLater

log = logging.getLogger(__name__)


class TournamentPublisher(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._tournaments = self.service.tournaments
        self._tournaments.outbox.on_change = self.publish
        self._cards: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._started = False
        app.client.add_listener(self._server_back, "on_guild_available")
        app.client.add_listener(self._server_back, "on_guild_join")
        app.client.add_listener(self._channel_deleted, "on_guild_channel_delete")

    async def start(self) -> None:
        self._started = True
        self._tournaments.outbox.catch_up()

    def publish(self, edition_id: int) -> None:
        self.app.part(TournamentThreads).publish(edition_id)
        for work in (self._show_card, self._announce_all):
            job = partial(self._in_channel, edition_id, work)
            self.service.jobs.submit(("tournament", edition_id, work.__name__), job)

    async def card(self, edition: Edition, *, can_attach: bool) -> Post:
        rulings = await self._tournaments.lookup.rulings(edition)
        return await tournament_card(edition, rulings, can_attach=can_attach)

    async def answer(self, ctx: Context, edition: Edition) -> None:
        """Shows a new tournament's card as the request's answer. If that fails, a post follows."""
        try:
            async with self._cards.setdefault(edition.id, asyncio.Lock()):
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
            with speaking((await self.service.choices.config(server.id)).language):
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
        async with self._cards.setdefault(edition.id, asyncio.Lock()):
            edition = await self._tournaments.lookup.find(edition.id)
            if edition.shown < edition.revision:
                await self._tournaments.outbox.mark_shown(edition, await self._put_card(edition))
        # Each thread that opens is a change, and one drawing at the end serves for them all.
        await self.app.part(TournamentThreads).opened(edition.id)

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
                    post = await self._crown(edition, notice, post)
                await self.app.channels.send(edition.place.channel_id, post, f"tn{notice.id}")
                await self._tournaments.outbox.mark_posted(notice)

    async def _crown(self, edition: Edition, notice: Notice, post: Post) -> Post:
        """Moves the role, and adds the season's table to the announcement."""
        season = await self._tournaments.lookup.season(edition)
        if edition.plan.role_id and season.editions and season.editions[-1].id == edition.id:
            try:
                async with asyncio.timeout(3 * PATIENCE):
                    await self._move_role(edition, notice, season.editions[:-1])
            except (Refusal, discord.Forbidden, discord.NotFound) as error:
                log.warning("Tournament %s could not grant its role: %s", edition.id, error)
                post = replace(post, footer=_("I could not give the champion their role."))
        if len(season.editions) > 1 and self.app.permissions_in(edition.place).attach_files:
            post = replace(post, file=(await season_post(edition, season, post.text)).file)
        return post

    async def _move_role(self, edition: Edition, notice: Notice, earlier: list[Edition]) -> None:
        server, http = self.app.client.get_guild(edition.place.server_id), self.app.client.http
        role = server and server.get_role(edition.plan.role_id or 0)
        if not (server and role) or edition.creator_id < 0:
            raise Refusal("the role or its giver is gone")
        # The role, or what its giver may do, can have changed since the tournament was created.
        check_grantable(role, await server.fetch_member(edition.creator_id))
        holders = [each.entrants[each.champion] for each in earlier if each.champion is not None][
            -1:
        ]
        holders += [edition.entrants[notice.other]] if notice.other is not None else []
        champion = None if notice.player is None else edition.entrants[notice.player]
        for holder in holders:
            if not holder.is_erased and not (champion and holder.id == champion.id):
                with suppress(discord.NotFound):
                    await http.remove_role(server.id, holder.id, role.id)
        if champion and not champion.is_erased:
            await http.add_role(server.id, champion.id, role.id)

    async def _server_back(self, _server: discord.Guild) -> None:
        if self._started:
            self._tournaments.outbox.catch_up()

    async def _channel_deleted(self, channel: discord.abc.GuildChannel) -> None:
        async def cancel() -> None:
            for each in await self._tournaments.lookup.in_server(channel.guild.id):
                if each.place.channel_id == channel.id and each.stage.is_live:
                    await self._tournaments.organising.cancel(each.id, None)

        self.service.jobs.submit(("tournament channel lost", channel.id), cancel)
