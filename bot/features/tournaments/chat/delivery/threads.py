"""Posts each pairing's invitation and news in its thread, and replaces a thread that is lost."""

import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord

from bot.chat.framework.app import App, Part
from bot.chat.framework.channels import UNKNOWN_CHANNEL
from bot.chat.framework.post import UNDELIVERED, Post
from bot.features.tournaments.chat.delivery.opening import ThreadOpener
from bot.features.tournaments.chat.notices import called_off, ready_card, walkover
from bot.features.tournaments.model.edition import SHORT_WAIT, Edition, Fixture
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.service import Tournaments
from bot.matches.model.place import Place
from bot.matches.model.table import Table
from bot.runtime.i18n import speaking
from bot.runtime.jobs import TryLater

log = logging.getLogger(__name__)

_UNUSABLE = (UNKNOWN_CHANNEL, 50083, 160005)
"""Discord's codes for a thread that is deleted, archived or locked."""


class TournamentThreads(Part):
    def __init__(self, app: App, tournaments: Tournaments) -> None:
        super().__init__(app)
        self._tournaments = tournaments
        self._opener = ThreadOpener(app, tournaments)

    def publish(self, edition_id: int) -> None:
        """Invitations have their own job, so that a long wait for threads delays no reminder."""
        for invitations in (True, False):
            post = partial(self._post_all, edition_id, invitations)
            self.core.jobs.submit(("tournament threads", edition_id, invitations), post)

    async def opened(self, edition_id: int) -> None:
        await self.core.jobs.finished(("tournament threads", edition_id, True))

    async def move_to_new_thread(self, table: Table) -> bool:
        """For a match that has lost its place. False if its players must find it another."""
        found = await self._tournaments.lookup.being_played(table.id)
        server = self.app.client.get_guild(table.place.server_id)
        if not (found and server):
            return False
        edition, fixture = found
        channel = server.get_channel(edition.place.channel_id)
        if not isinstance(channel, discord.TextChannel) or self._opener.lacks(edition):
            return False
        with speaking((await self.core.settings.config(server.id)).language):
            thread_id = fixture.thread_id
            # Any other is left from an earlier try.
            if not thread_id or thread_id == table.place.channel_id:
                thread_id = await self._opener.open(channel, edition, fixture)
            card = ready_card(edition, fixture, self.core.uptime)
        card = replace(card, pings=[person.id for person in table.people])
        try:
            if not thread_id or not await self._send(thread_id, card, f"tm{thread_id:x}"):
                raise TryLater
        except UNDELIVERED as error:
            log.warning("Could not post for tournament %s: %r", edition.id, error)
            raise TryLater from error
        place = Place(server.id, thread_id, channel.id)
        await self.core.stranded.move(table.id, place, SHORT_WAIT)
        return True

    async def _post_all(self, edition_id: int, invitations: bool) -> None:
        failed = False
        for notice in await self._tournaments.outbox.unposted(edition_id):
            if notice.fixture_id is None or (notice.kind is NoticeKind.INVITATION) != invitations:
                continue
            edition = await self._tournaments.lookup.find(edition_id)
            server = self.app.client.get_guild(edition.place.server_id)
            if server is None or server.unavailable:
                return  # it is published again when the server is back
            fixture = edition.fixtures.get(notice.fixture_id)
            is_news = notice.kind is NoticeKind.WALKOVER
            try:
                with speaking((await self.core.settings.config(server.id)).language):
                    if notice.thread_id:
                        await self._tell(notice.thread_id, called_off(edition, notice), notice)
                    elif not fixture or not (is_news or edition.is_waiting(fixture)):
                        await self._tournaments.outbox.mark_posted(notice)
                    elif is_news:
                        await self._tell(fixture.thread_id, walkover(edition, fixture), notice)
                    elif not invitations:
                        card = ready_card(edition, fixture, self.core.uptime, notice.kind)
                        await self._tell(fixture.thread_id, card, notice)
                    elif not await self._invite(server, edition, fixture, notice):
                        return
            except UNDELIVERED as error:
                log.warning("Could not post for tournament %s: %r", edition_id, error)
                failed = True
        if failed:
            raise TryLater

    async def _tell(self, thread_id: int | None, post: Post, notice: Notice) -> None:
        with suppress(discord.Forbidden):
            await self._send(thread_id, post, f"tn{notice.id}")
        await self._tournaments.outbox.mark_posted(notice)

    async def _invite(
        self, server: discord.Guild, edition: Edition, fixture: Fixture, notice: Notice
    ) -> bool:
        """False if the other invitations have to wait as well."""
        channel = server.get_channel(edition.place.channel_id)
        if not isinstance(channel, discord.TextChannel):
            await self._tournaments.organising.cancel(edition.id, None)
            return False
        if not await self._opener.is_permitted(edition):
            return False
        thread_id = fixture.thread_id or await self._opener.open(channel, edition, fixture)
        if thread_id is None:
            return False
        fixtures = self._tournaments.fixtures
        card = ready_card(edition, fixtures.as_invited(edition, fixture), self.core.uptime)
        if await self._send(thread_id, card, f"tn{notice.id}"):
            await fixtures.invited(edition.id, notice)
        return True

    async def _send(self, thread_id: int | None, post: Post, nonce: str) -> bool:
        if thread_id is None:
            return False
        try:
            await self.app.channels.send(thread_id, post, nonce)
        except discord.HTTPException as error:
            if error.code not in _UNUSABLE:
                raise
            await self._tournaments.fixtures.thread_lost(thread_id)
            return False
        return True
