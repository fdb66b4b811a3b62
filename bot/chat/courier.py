"""Gets each committed change into its channel: at once if it can, and otherwise later."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.chat.ask import Ask, InteractionAsk
from bot.chat.post import UNDELIVERED, Post
from bot.chat.table_post import table_post
from bot.rules import Refusal
from bot.service import timing
from bot.service.clock import BEAT
from bot.service.tables import KEPT_IN_MEMORY
from bot.storage.database import StorageTrouble
from bot.storage.table import Table

if TYPE_CHECKING:
    from bot.chat.client import BackgammonBot

log = logging.getLogger(__name__)

_UNKNOWN_CHANNEL = 10003
_TOKEN_LASTS = timedelta(minutes=14)
_LONGEST_WAIT = 3600
_TRIES_FOR_AN_ENDED_MATCH = 12


class _Live(NamedTuple):
    """What it takes to tidy a message once a newer one replaces it."""

    message_id: int
    text: str
    interaction: discord.Interaction["BackgammonBot"] | None


class _Retry(NamedTuple):
    failures: int = 0
    not_before: float = 0


class Courier:
    def __init__(self, bot: "BackgammonBot") -> None:
        self._bot = bot
        self._service = bot.service
        self._order: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._in_hand: Counter[int] = Counter()
        self._live: LRUCache[int, _Live] = LRUCache(KEPT_IN_MEMORY)
        self._retries: LRUCache[int, _Retry] = LRUCache(50_000)

    async def show(
        self,
        table: Table,
        ask: Ask | None = None,
        *,
        ping: bool = True,
        in_place: bool = False,
        note: str | None = None,
    ) -> None:
        """Answers `ask`, which comes from the table's own channel, with the table as it stands.

        `in_place` edits the live board, if that is what was clicked. An edit notifies nobody.
        """
        with self.taken_in_hand(table.id):
            if table.awaits_computer:
                table = await self._after_computer(table, ask)
            async with self._order.setdefault(table.id, asyncio.Lock()):
                replaced = await self._publish(table, ask, ping, in_place, note)
            if replaced:
                await self._retire(table, replaced)

    async def show_after(
        self, answer: Awaitable[object], table: Table, ask: Ask | None = None
    ) -> None:
        """Gives the asker a short answer of their own first, whether or not it arrives."""
        with self.taken_in_hand(table.id):
            with suppress(*UNDELIVERED):
                await answer
            await self.show(table, ask)

    async def played(
        self, table: Table, ask: Ask, *, receipt: str | None = None, in_place: bool = False
    ) -> None:
        """Shows an action. `receipt` replaces the menu or draft that it was chosen from."""
        self._bot.throttle.played(ask.player.id)
        if receipt and ask.clicked:
            await self.show_after(ask.update(Post(receipt)), table, ask)
        else:
            await self.show(table, ask, in_place=in_place)

    @contextmanager
    def taken_in_hand(self, *match_ids: int) -> Iterator[None]:
        """Keeps `catch_up` from posting a board that is already on its way."""
        self._in_hand.update(match_ids)
        try:
            yield
        finally:
            self._in_hand -= Counter(match_ids)

    async def catch_up(self) -> None:
        """Shows what alarms changed, and whatever a failed post or a crash left unseen."""
        waiting = iter(await self._service.matches.unshown())

        async def deliver() -> None:
            for match_id in waiting:
                if self._retries.get(match_id, _Retry()).not_before <= self._service.clock.wall():
                    await self._catch_up_on(match_id)

        await asyncio.gather(*(deliver() for _ in range(4)))

    async def _catch_up_on(self, match_id: int) -> None:
        try:
            table = await self._service.tables.get(match_id)
            if table.shown < table.revision and match_id not in self._in_hand:
                await self.show(table)
        except Refusal as refusal:
            log.warning("Match %s has to wait: %s", match_id, refusal)
            self._try_later(match_id)
        except Exception:
            log.exception("Match %s could not be shown", match_id)
            self._try_later(match_id)

    async def _after_computer(self, table: Table, ask: Ask | None) -> Table:
        if ask:
            with suppress(*UNDELIVERED):
                await ask.defer()
        try:
            return await self._service.computer.play_on(table)
        except Refusal as trouble:
            log.warning("The computer could not play in match %s: %s", table.id, trouble)
            raise Refusal(
                "The match is saved, but the computer cannot take its turn just now. "
                "It will keep trying, or you can `/abort`."
            ) from trouble

    async def _publish(
        self, table: Table, ask: Ask | None, ping: bool, in_place: bool, note: str | None
    ) -> _Live | None:
        """Returns the message that is no longer live."""
        newest = await self._service.tables.get(table.id)
        if newest.shown >= table.revision:
            table = newest
        table = timing.as_shown(table, self._service.clock.now())
        permitted = ask.can_attach if ask else self._bot.permissions_in(table.place).attach_files
        post = await table_post(self._service, table, can_attach=permitted, ping=ping, note=note)
        live = await self._deliver(newest, post, ask, in_place)
        if live is None:
            return None
        self._retries.pop(table.id, None)
        was = self._live.pop(table.id, None)
        if table.is_open:
            self._live[table.id] = live
        # At worst the board is posted a second time after a restart.
        with suppress(StorageTrouble):
            await self._service.tables.mark_shown(table, live.message_id)
        if newest.message_id is None or newest.message_id == live.message_id:
            return None
        return was or _Live(newest.message_id, "", None)

    async def _deliver(
        self, table: Table, post: Post, ask: Ask | None, in_place: bool
    ) -> _Live | None:
        async def by_reply() -> _Live:
            assert ask is not None
            first = (
                ask.interaction if isinstance(ask, InteractionAsk) and not ask.answered else None
            )
            send = ask.update if in_place and ask.clicked == table.message_id else ask.reply
            return _Live(await send(post), post.text, first)

        async def by_channel() -> _Live:
            channel = self._bot.get_partial_messageable(table.place.channel_id)
            return _Live((await channel.send(**post.to_send())).id, post.text, None)

        if not isinstance(ask, InteractionAsk):
            routes = [by_channel]
        else:
            routes = [by_channel, by_reply] if ask.answered else [by_reply, by_channel]
        second_chance = True
        for route in routes:
            try:
                return await route()
            except UNDELIVERED as error:
                log.warning("Could not post match %s: %s", table.id, error)
                if getattr(error, "code", None) == _UNKNOWN_CHANNEL:
                    await self._service.steward.channel_gone(table.place.channel_id)
                    await self._service.tables.mark_shown(table, None)
                    return None
                # discord.py retries most passing faults itself, but not a 503.
                if route is by_channel and second_chance and getattr(error, "status", 500) >= 500:
                    second_chance = False
                    routes.append(by_channel)
        if self._try_later(table.id) >= _TRIES_FOR_AN_ENDED_MATCH and not table.is_open:
            await self._service.tables.mark_shown(table, None)
        return None

    def _try_later(self, match_id: int) -> int:
        """Waits longer each time, since Discord bans an address that keeps being refused."""
        failures = self._retries.get(match_id, _Retry()).failures
        wait = min(_LONGEST_WAIT, BEAT * (2 ** min(failures, 10) - 1))
        self._retries[match_id] = _Retry(failures + 1, self._service.clock.wall() + wait)
        return failures + 1

    async def _retire(self, table: Table, old: _Live) -> None:
        """Takes the buttons and the clock off an old board. If that fails they are only stale."""
        content = old.text or discord.utils.MISSING
        with suppress(*UNDELIVERED):
            # An edit through the interaction does not count against the bot's rate limits.
            if (
                old.interaction
                and discord.utils.utcnow() - old.interaction.created_at < _TOKEN_LASTS
            ):
                await old.interaction.edit_original_response(content=content, view=None)
            else:
                channel = self._bot.get_partial_messageable(table.place.channel_id)
                await channel.get_partial_message(old.message_id).edit(content=content, view=None)
