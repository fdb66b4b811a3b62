"""Opens a thread for each pairing and invites its players there. A lost thread is replaced."""

import logging
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot.chat.framework.app import App
from bot.chat.framework.channels import is_passing, neutral_thread_name
from bot.chat.framework.post import Post
from bot.chat.framework.watcher import Loss, loss_in
from bot.chat.permissions import NAMES
from bot.features.tournaments.chat.cards import bold_name
from bot.features.tournaments.chat.notices import ready_card, thread_name
from bot.features.tournaments.model.edition import SHORT_WAIT, Edition, Fixture
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.service.posts import INVITATION
from bot.matches.model.conditions import DAY
from bot.matches.model.place import Place
from bot.matches.model.table import Table
from bot.runtime.i18n import _
from bot.runtime.jobs import TryLater
from bot.runtime.outbox import Order, Outgoing

log = logging.getLogger(__name__)

_NEEDED = ("view_channel", "create_public_threads", "send_messages_in_threads")
_HELD_UP = "tournament held up"


class TournamentThreads:
    def __init__(self, app: App, tournaments: Tournaments) -> None:
        self._app = app
        self._core = app.core
        self._tournaments = tournaments
        self._held_up: TTLCache[int, bool] = TTLCache(10_000, DAY, app.core.time.monotonic)
        # Invitations have their own queue, so that a long wait for threads delays no news.
        app.poster.handle(INVITATION, self._invite, Order.SUBJECT, self._keep_trying)
        app.poster.handle(_HELD_UP, self._say_why_held_up)

    async def move_to_new_thread(self, table: Table) -> bool:
        """Move a match that has lost its thread. Return False if its players must find a place."""
        found = await self._tournaments.lookup.being_played(table.id)
        channel = found and self._app.client.get_channel(found[0].place.channel_id)
        if not found or not isinstance(channel, discord.TextChannel) or self._lacks(found[0]):
            return False
        edition, fixture = found
        card = ready_card(edition, fixture, self._core.uptime)
        card = replace(card, pings=[person.id for person in table.people])
        try:
            thread_id = fixture.thread_id
            # Any other is left from an earlier try.
            if not thread_id or thread_id == table.place.channel_id:
                thread_id = await self._open(channel, edition, fixture)
            is_usable = bool(await self._send(thread_id, card, f"tm{thread_id:x}"))
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            log.warning("Could not open a new thread for match %s: %s", table.id, error)
            return False
        if is_usable:
            place = Place(channel.guild.id, thread_id, channel.id)
            await self._core.stranded.move(table.id, place, SHORT_WAIT)
        return is_usable

    async def _invite(self, item: Outgoing) -> None:
        await self._app.channels.room_for_a_thread(item.channel_id)
        edition, fixtures = (
            await self._tournaments.lookup.find(item.subject),
            self._tournaments.fixtures,
        )
        fixture = edition.fixtures.get(item.details["fixture_id"])
        if not (fixture and edition.is_waiting(fixture)):
            return
        channel = self._app.poster.server_of(item).get_channel(item.channel_id)
        if not isinstance(channel, discord.TextChannel):
            self._app.watcher.report(edition.place, Loss.DELETED)
            return
        if self._lacks(edition):
            await self._hold_up(item)
            raise TryLater
        wait = item.details.get("wait")
        try:
            thread_id = fixture.thread_id or await self._open(channel, edition, fixture)
            card = ready_card(
                edition, fixtures.as_invited(edition, fixture, wait), self._core.uptime
            )
            if card_id := await self._send(thread_id, card, item.id):
                await fixtures.invited(edition.id, fixture.id, card_id, wait)
        except discord.HTTPException as error:
            if not (is_passing(error) or loss_in(error)):
                await self._hold_up(item)
            raise

    async def _keep_trying(self, item: Outgoing) -> None:
        """Queue a refused invitation afresh, since the tournament cannot go on without it."""
        await self._core.outbox.put(INVITATION, item.subject, item, **item.details)

    async def _hold_up(self, item: Outgoing) -> None:
        if item.subject not in self._held_up:
            await self._core.outbox.put(_HELD_UP, item.subject, item)
            self._held_up[item.subject] = True

    async def _say_why_held_up(self, item: Outgoing) -> None:
        edition = await self._tournaments.lookup.find(item.subject)
        if missing := self._lacks(edition):
            text = _(
                "{tournament} cannot continue until a moderator gives me {permission} here.",
                tournament=bold_name(edition),
                permission=NAMES[missing[0]],
            )
        else:
            text = _(
                "Discord does not let me open a match's thread for {tournament}. "
                "I will keep trying, and nobody loses because of it. "
                "A moderator can see why with `/status`.",
                tournament=bold_name(edition),
            )
        await self._app.channels.send(item.channel_id, Post(text), item.id)

    def _lacks(self, edition: Edition) -> list[str]:
        """Return the permissions for its threads that the bot has not got."""
        server_id, channel_id = edition.place[:2]
        granted = self._app.channels.permissions_in(Place(server_id, 0, channel_id))
        return [flag for flag in _NEEDED if not getattr(granted, flag)]

    async def _open(self, channel: discord.TextChannel, edition: Edition, fixture: Fixture) -> int:
        name = thread_name(edition, fixture)
        thread_id = await self._left_over(channel, name)
        thread_id = thread_id or await self._app.channels.open_thread(channel, name)
        await self._tournaments.fixtures.thread_opened(edition.id, fixture.id, thread_id)
        return thread_id

    async def _left_over(self, channel: discord.TextChannel, name: str) -> int | None:
        """Find a thread that was opened just before a crash, or whose answer was lost."""
        for thread in channel.threads:
            is_unused = not thread.message_count and thread.last_message_id is None
            is_ours = thread.owner_id == channel.guild.me.id and not thread.locked
            fits = is_ours and is_unused and thread.name in (name, neutral_thread_name())
            if fits and not await self._tournaments.lookup.in_thread(thread.id):
                return thread.id
        return None

    async def _send(self, thread_id: int, post: Post, nonce: object) -> int | None:
        """Post in a pairing's thread. Return the message's ID, or None if the thread is lost."""
        try:
            return await self._app.channels.send(thread_id, post, nonce)
        except discord.HTTPException as error:
            if not loss_in(error):
                raise
            await self._tournaments.fixtures.thread_lost(thread_id)
            return None
