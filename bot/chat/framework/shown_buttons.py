"""The buttons that stand in each channel, so that their words can be typed.

Discord sends the bot its own public messages, so nothing that posts one has to report it.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import discord
from cachetools import LRUCache, TTLCache
from discord.ext import commands

from bot.chat.framework.original import Original
from bot.chat.framework.post import UNDELIVERED, Button, Post
from bot.chat.framework.rate_limits import within

_PRIVATE_FOR = 14 * 60
"""Seconds for which the bot can still delete a private message. A member may dismiss it unseen."""
_MESSAGES_KEPT = 25
_MESSAGES_READ = 100
_CHANNELS_KEPT = 2000
_MOST_BELOW = 6
"""About as many one-line messages as a phone shows under a board's buttons."""
_PATIENCE = 5


def verb_of(button: Button) -> str:
    return button.custom_id.partition(":")[0]


def board_of(button: Button) -> tuple[int, int]:
    """Return the match and the version that a button belongs to, or zeros."""
    match_id, version = [*button.custom_id.split(":")[1:3], "", ""][:2]
    return (int(match_id), int(version)) if match_id.isdecimal() and version.isdecimal() else (0, 0)


class Card(NamedTuple):
    """A message with buttons."""

    id: int
    buttons: tuple[Button, ...]
    mentions: frozenset[int] = frozenset()
    answers: int | None = None
    """The member to whom it is a reply."""
    original: Original | None = None
    """The only handle on a private message, if this is its first answer."""
    is_private: bool = False
    from_history: bool = False
    """The bot was not listening when it was posted."""

    def is_about(self, match_id: int, *versions: int) -> bool:
        boards = {(match_id, version) for version in versions}
        return any(board_of(button) in boards for button in self.buttons)

    def is_for_others(self, member_id: int) -> bool:
        called = {self.answers} if self.answers else self.mentions
        return bool(called) and member_id not in called


class _Channel:
    def __init__(self, private: TTLCache[int, Card]) -> None:
        self.public: dict[int, Card] = {}
        self.private = private
        self.is_read = False
        """Its history has been read, for the cards from before the bot started."""


class ShownButtons:
    def __init__(self, client: commands.AutoShardedBot, monotonic: Callable[[], float]) -> None:
        self._client = client
        self._monotonic = monotonic
        self._channels: LRUCache[int, _Channel] = LRUCache(_CHANNELS_KEPT)
        self._last_said: LRUCache[int, int] = LRUCache(10_000)
        self._lowest: LRUCache[int, tuple[int, ...]] = LRUCache(_CHANNELS_KEPT)
        """The IDs of each channel's latest messages, whoever wrote them."""
        self.held: TTLCache[tuple[int, int], Post]
        self.held = TTLCache(100, _PRIVATE_FOR, monotonic)
        """Private answers to typed buttons, by member and request, until Show me is pressed."""
        for listener in (self.on_raw_message_delete, self.on_raw_bulk_message_delete):
            client.add_listener(listener)
        client.add_listener(self.on_shard_connect)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.forget(event.channel_id, [event.message_id])

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.forget(event.channel_id, event.message_ids)

    async def on_shard_connect(self, _shard_id: int) -> None:
        """A new session is not told what was posted since the last one."""
        for channel in self._channels.values():
            channel.public.clear()
            channel.is_read = False

    def note(self, message: discord.Message, *, from_history: bool = False) -> None:
        """Take in a public message of the bot's, new or edited."""
        buttons = tuple(
            Button(child.label, child.custom_id)
            for row in message.components
            for child in getattr(row, "children", ())
            if isinstance(child, discord.Button)
            and (child.label and child.custom_id and not child.disabled)
        )
        if not buttons:
            self.forget(message.channel.id, [message.id])
            return
        quoted = message.reference and message.reference.resolved
        answers = None
        if isinstance(quoted, discord.Message) and not quoted.author.bot:
            answers = quoted.author.id
        cards = self._channel(message.channel.id).public
        mentions = frozenset(message.raw_mentions)
        cards[message.id] = Card(message.id, buttons, mentions, answers, from_history=from_history)
        if len(cards) > _MESSAGES_KEPT:
            del cards[min(cards)]

    def note_private(
        self, interaction: discord.Interaction, message_id: int, post: Post, *, is_original: bool
    ) -> None:
        """Take in a message that only the interaction's member sees, new or edited."""
        channel_id = interaction.channel_id or 0
        if buttons := tuple(each for row in post.rows for each in row if not each.disabled):
            original = Original.of(interaction) if is_original else None
            card = Card(message_id, buttons, frozenset(), interaction.user.id, original, True)
            self._channel(channel_id).private[message_id] = card
        else:
            self.forget(channel_id, [message_id])

    def note_said(self, message: discord.Message) -> int:
        """Take in a person's message, and return the ID of the last one seen in its channel."""
        before = self._last_said.get(message.channel.id, 0)
        self._last_said[message.channel.id] = message.id
        return before

    def note_new(self, message: discord.Message) -> None:
        """Take in anyone's new message, which pushes the earlier ones up the screen."""
        earlier = self._lowest.get(message.channel.id, ())
        self._lowest[message.channel.id] = *earlier[-_MOST_BELOW:], message.id

    def is_in_sight(self, channel_id: int, message_id: int) -> bool:
        """Tell whether a message is still on the screen of someone who follows the channel."""
        return sum(each > message_id for each in self._lowest.get(channel_id, ())) <= _MOST_BELOW

    def forget(self, channel_id: int, message_ids: Iterable[int]) -> None:
        if channel := self._channels.get(channel_id):
            for message_id in message_ids:
                channel.public.pop(message_id, None)
                channel.private.pop(message_id, None)

    def cards_for(self, channel_id: int, member_id: int) -> list[Card]:
        """Return the cards that a member sees, newest first. Those that call on others are last."""
        seen = [c for c in self._cards(channel_id) if not c.is_private or c.answers == member_id]
        return sorted(seen, key=lambda card: (card.is_for_others(member_id), -card.id))

    def public_in(self, channel_id: int) -> list[Card]:
        """Return the cards that everyone sees, oldest first."""
        public = [card for card in self._cards(channel_id) if not card.is_private]
        return sorted(public, key=lambda card: card.id)

    def answers_in(self, channel_id: int) -> list[Card]:
        """Return the replies to members that the bot could delete, oldest first."""
        cards = self._cards(channel_id)
        replies = [c for c in cards if c.answers and (c.original or not c.is_private)]
        return sorted(replies, key=lambda card: card.id)

    async def catch_up(self, typed: discord.Message, allowed: discord.Permissions) -> None:
        """Read the history above a typed message, once for each channel."""
        channel = self._channel(typed.channel.id)
        if channel.is_read or not allowed.read_message_history:
            return
        with suppress(*UNDELIVERED):
            for message in await within(_PATIENCE, _history(typed)):
                is_own = message.author == self._client.user and not message.flags.ephemeral
                if is_own and message.id not in channel.public:
                    self.note(message, from_history=True)
        channel.is_read = True

    def _cards(self, channel_id: int) -> list[Card]:
        channel = self._channels.get(channel_id)
        return [*channel.public.values(), *channel.private.values()] if channel else []

    def _channel(self, channel_id: int) -> _Channel:
        if channel_id not in self._channels:
            private: TTLCache[int, Card] = TTLCache(100, _PRIVATE_FOR, self._monotonic)
            self._channels[channel_id] = _Channel(private)
        return self._channels[channel_id]


async def _history(typed: discord.Message) -> list[discord.Message]:
    return [each async for each in typed.channel.history(limit=_MESSAGES_READ)]
