"""Opens a thread for each pairing, and posts its invitation, reminder and walkover there."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord
from cachetools import LRUCache

from bot.chat.framework.app import App, Part
from bot.chat.framework.channels import PATIENCE, UNKNOWN_CHANNEL
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.permissions import NAMES
from bot.chat.views.tournament_cards import bold_name
from bot.chat.views.tournament_notices import ready_card, thread_name, walkover
from bot.domain.place import Place
from bot.domain.tournament.edition import Edition, Fixture
from bot.domain.tournament.notices import Notice, NoticeKind
from bot.i18n import _, speaking
from bot.service.background.jobs import TryLater

log = logging.getLogger(__name__)

NEEDED = ("view_channel", "create_public_threads", "send_messages_in_threads")
_UNUSABLE = (UNKNOWN_CHANNEL, 50083, 160005)
"""Discord's codes for a thread that is deleted, archived or locked."""
_LOOK_AGAIN = 60
"""Seconds between looks at a missing permission, which cost no request."""


class TournamentThreads(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._tournaments = self.service.tournaments
        self._limited_until: LRUCache[int, float] = LRUCache(10_000)
        self._complained: set[int] = set()
        app.client.add_listener(self._thread_deleted, "on_raw_thread_delete")
        app.client.add_listener(self._thread_changed, "on_raw_thread_update")

    def publish(self, edition_id: int) -> None:
        """Invitations have their own job, so that a long wait for threads delays no reminder."""
        for invitations in (True, False):
            post = partial(self._post_all, edition_id, invitations)
            self.service.jobs.submit(("tournament threads", edition_id, invitations), post)

    async def opened(self, edition_id: int) -> None:
        await self.service.jobs.finished(("tournament threads", edition_id, True))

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
            if not fixture or not (
                edition.is_waiting(fixture) or notice.kind is NoticeKind.WALKOVER
            ):
                await self._tournaments.outbox.mark_posted(notice)
                continue
            try:
                with speaking((await self.service.choices.config(server.id)).language):
                    if not invitations:
                        await self._tell(edition, fixture, notice)
                    elif not await self._invite(server, edition, fixture, notice):
                        return
            except UNDELIVERED as error:
                log.warning("Could not post for tournament %s: %r", edition_id, error)
                failed = True
        if failed:
            raise TryLater

    async def _tell(self, edition: Edition, fixture: Fixture, notice: Notice) -> None:
        if notice.kind is NoticeKind.WALKOVER:
            post = walkover(edition, fixture)
        else:
            post = ready_card(edition, fixture, self.service.uptime, notice.kind)
        with suppress(discord.Forbidden):
            await self._send(fixture.thread_id, post, notice)
        await self._tournaments.outbox.mark_posted(notice)

    async def _invite(
        self, server: discord.Guild, edition: Edition, fixture: Fixture, notice: Notice
    ) -> bool:
        """False if the other invitations have to wait as well."""
        channel = server.get_channel(edition.place.channel_id)
        if not isinstance(channel, discord.TextChannel):
            await self._tournaments.organising.cancel(edition.id, None)
            return False
        if not await self._is_permitted(edition):
            await self._tournaments.outbox.retry_in(edition.id, _LOOK_AGAIN)
            return False
        thread_id = fixture.thread_id or await self._open(channel, edition, fixture)
        if thread_id is None:
            return False
        fixtures = self._tournaments.fixtures
        card = ready_card(edition, fixtures.as_invited(edition, fixture), self.service.uptime)
        if await self._send(thread_id, card, notice):
            await fixtures.invited(edition.id, notice)
        return True

    async def _is_permitted(self, edition: Edition) -> bool:
        server_id, channel_id = edition.place[:2]
        granted = self.app.permissions_in(Place(server_id, 0, channel_id))
        missing = [NAMES[flag] for flag in NEEDED if not getattr(granted, flag)]
        if not missing:
            self._complained.discard(edition.id)
        elif edition.id not in self._complained:
            self._complained.add(edition.id)
            text = _(
                "{tournament} waits until a moderator gives me {permission} here.",
                tournament=bold_name(edition),
                permission=missing[0],
            )
            with suppress(*UNDELIVERED):
                await self.app.channels.send(
                    channel_id, Post(text), f"tp{edition.id}:{edition.revision}"
                )
        return not missing

    async def _open(
        self, channel: discord.TextChannel, edition: Edition, fixture: Fixture
    ) -> int | None:
        name, now = thread_name(edition, fixture), self.service.time.monotonic
        thread = await self._left_over(channel, name)
        if thread is None and now() >= self._limited_until.get(channel.id, 0):
            try:
                async with asyncio.timeout(2 * PATIENCE):
                    thread = await channel.create_thread(
                        name=name,
                        type=discord.ChannelType.public_thread,
                        auto_archive_duration=10080,
                    )
            except UNDELIVERED as error:
                log.warning("Could not open a thread in %s: %r", channel.id, error)
                passing = 5 if getattr(error, "status", 500) >= 500 else _LOOK_AGAIN
                self._limited_until[channel.id] = now() + getattr(error, "retry_after", passing)
        if thread is None:
            await self._tournaments.outbox.retry_in(
                edition.id, self._limited_until[channel.id] - now()
            )
            return None
        await self._tournaments.fixtures.thread_opened(edition.id, fixture.id, thread.id)
        return thread.id

    async def _left_over(self, channel: discord.TextChannel, name: str) -> discord.Thread | None:
        """One that was opened just before a crash, or whose answer was lost."""
        for thread in channel.threads:
            is_unused = not thread.message_count and thread.last_message_id is None
            is_ours = thread.name == name and thread.owner_id == channel.guild.me.id
            if is_ours and is_unused and not await self._tournaments.lookup.in_thread(thread.id):
                return thread
        return None

    async def _send(self, thread_id: int | None, post: Post, notice: Notice) -> bool:
        if thread_id is None:
            return False
        try:
            await self.app.channels.send(thread_id, post, f"tn{notice.id}")
        except discord.HTTPException as error:
            if error.code not in _UNUSABLE:
                raise
            await self._tournaments.fixtures.thread_lost(thread_id)
            return False
        return True

    async def _thread_deleted(self, payload: discord.RawThreadDeleteEvent) -> None:
        self._replace(payload.thread_id)

    async def _thread_changed(self, payload: discord.RawThreadUpdateEvent) -> None:
        state = payload.data["thread_metadata"]
        if state.get("locked"):
            self._replace(payload.thread_id)
        elif state["archived"]:
            reopen = partial(self._reopen, payload.thread_id)
            self.service.jobs.submit(("tournament thread archived", payload.thread_id), reopen)

    async def _reopen(self, thread_id: int) -> None:
        """A round can outlast a quiet thread, and Ready fails in an archived one."""
        if found := await self._tournaments.lookup.in_thread(thread_id):
            edition = await self._tournaments.lookup.find(found[0])
            if any(fixture.id == found[1] for fixture in edition.waiting):
                with suppress(*UNDELIVERED):  # the reminder reopens it too
                    await self.app.client.http.edit_channel(thread_id, archived=False)

    def _replace(self, thread_id: int) -> None:
        lost = partial(self._tournaments.fixtures.thread_lost, thread_id)
        self.service.jobs.submit(("tournament thread lost", thread_id), lost)
