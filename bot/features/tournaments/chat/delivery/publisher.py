"""Keeps a tournament's card up to date, and posts its news."""

from contextlib import suppress

import discord

from bot.chat.framework.app import App
from bot.chat.framework.context import Context
from bot.chat.framework.post import Post
from bot.chat.framework.rate_limits import PATIENCE, within
from bot.features.tournaments.chat.cards import tournament_card
from bot.features.tournaments.chat.delivery.champions import crown, uncrown
from bot.features.tournaments.chat.notices import announcement, called_off, ready_card, walkover
from bot.features.tournaments.chat.pairings import draw_posts
from bot.features.tournaments.model.edition import Edition
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.service.posts import CARD, INVITATION, NEWS, notice_of
from bot.runtime.outbox import Order, Outgoing


class TournamentPublisher:
    def __init__(self, app: App, tournaments: Tournaments) -> None:
        self._app = app
        self._tournaments = tournaments
        app.poster.handle(CARD, self._show_card, Order.LATEST)
        app.poster.handle(NEWS, self._post_news)

    async def card(self, edition: Edition, *, can_attach: bool) -> Post:
        rulings = await self._tournaments.lookup.rulings(edition)
        return await tournament_card(edition, rulings, can_attach=can_attach)

    async def answer(self, ctx: Context, edition: Edition) -> None:
        """Show a new tournament's card as the request's answer. If that fails, a post follows."""
        message_id = await ctx.reply(await self.card(edition, can_attach=ctx.can_attach))
        await self._tournaments.posts.mark_shown(edition, message_id)

    async def _show_card(self, item: Outgoing) -> None:
        await self._app.requests.finished(item.details.get("request_id"))
        edition = await self._tournaments.lookup.find(item.subject)
        if edition.shown < edition.revision:
            await self._tournaments.posts.mark_shown(edition, await self._put_card(edition))
        # Each thread that opens is a change, and one drawing at the end serves for them all.
        with suppress(TimeoutError):
            await within(PATIENCE, self._app.core.outbox.finished(INVITATION, edition.id))

    async def _put_card(self, edition: Edition) -> int:
        channels, channel_id = self._app.channels, edition.place.channel_id
        post = await self.card(edition, can_attach=channels.can_attach(edition.place))
        if edition.message_id is not None:
            with suppress(discord.NotFound):
                await channels.edit(channel_id, edition.message_id, post)
                return edition.message_id
        nonce = f"tc{edition.id}:{edition.message_id or 0:x}"[:25]
        return await channels.send(channel_id, post, nonce)

    async def _post_news(self, item: Outgoing) -> None:
        edition, notice = await self._tournaments.lookup.find(item.subject), notice_of(item)
        channels, channel_id = self._app.channels, item.channel_id
        if notice.kind is NoticeKind.DRAWN:
            for part, each in enumerate(draw_posts(edition, notice)):
                await channels.send(channel_id, each, f"{item.id}:{part}")
        elif notice.message_id:
            with suppress(discord.NotFound):
                await channels.strip(channel_id, notice.message_id, None)
        elif post := await self._worded(edition, notice, channel_id):
            message_id = await channels.send(channel_id, post, item.id)
            if notice.kind is NoticeKind.CHAMPION:
                await self._tournaments.posts.mark_crowned(edition, message_id)
            elif notice.fixture_id and post.rows:
                await self._tournaments.fixtures.reminded(edition.id, notice.fixture_id, message_id)

    async def _worded(self, edition: Edition, notice: Notice, channel_id: int) -> Post | None:
        """Return the post for a notice, or None if events have overtaken it."""
        if notice.fixture_id is None:
            post = announcement(edition, notice)
            if notice.kind is NoticeKind.CHAMPION:
                return await crown(self._tournaments, self._app, edition, notice, post)
            if notice.kind is NoticeKind.UNCROWNED:
                return await uncrown(self._tournaments, self._app, edition, notice, post)
            return post
        if notice.thread_id:
            return called_off(edition, notice)
        fixture = edition.fixtures.get(notice.fixture_id)
        if fixture is None or fixture.thread_id != channel_id:
            return None
        if notice.kind is NoticeKind.WALKOVER:
            return walkover(edition, fixture)
        if edition.is_waiting(fixture):
            return ready_card(edition, fixture, self._app.core.uptime, notice.kind)
        return None
