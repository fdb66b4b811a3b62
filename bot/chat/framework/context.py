"""One request from one person, however it came: slash command, button or typed message."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Protocol

import discord

from bot.chat.framework.app import App
from bot.chat.framework.language import lone_player
from bot.chat.framework.markup import small
from bot.chat.framework.post import Post
from bot.chat.framework.rate_limits import PATIENCE, within
from bot.matches.model.challenge import Challenge
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.matches.model.table import Table
from bot.matches.service.requests import DamagedMatch
from bot.runtime.i18n import ENGLISH, Message, languages, set_language


def player_of(user: discord.abc.User) -> Player:
    return Player(user.id, user.display_name)


class LiveBoards(Protocol):
    async def answer(self, ctx: "Context", item: Challenge | Table) -> None:
        """Show a match's board as the answer to a request."""


class Context(ABC):
    match_id: int | None = None
    version: int | None = None
    """With `match_id`, the board that a clicked button belongs to."""
    clicked: int | None = None
    """The message that held the button."""
    clicked_in_private = False
    note: Message | None = None
    """A line under whatever answers the request."""
    locale: str | None = None
    """The language of the person's Discord, which a typed message does not carry."""

    def __init__(
        self,
        app: App,
        boards: LiveBoards,
        event_id: int,
        member: discord.Member,
        channel: discord.abc.Snowflake,
    ) -> None:
        self.app = app
        self.core = app.core
        self.boards = boards
        self.event_id = event_id
        self.member = member
        self.player = player_of(member)
        self.channel = channel
        self.place = Place(member.guild.id, channel.id)
        if isinstance(channel, discord.Thread):
            self.place = Place(member.guild.id, channel.id, channel.parent_id, channel.is_private())
        self.delay = app.requests.delay_of(event_id)
        self.received_at = app.core.uptime.now(member.guild.id) - self.delay
        self.private = False
        self.public_language = self.private_language = ENGLISH

    async def choose_languages(self) -> None:
        settings = self.core.settings
        self.public_language = (await settings.config(self.place.server_id)).language
        wanted = (await settings.preferences(self.player.id)).language or self.locale
        if wanted is None:
            with suppress(DamagedMatch):
                game = await self.core.matches.open_in(self.place.channel_id)
                if game and (player := lone_player(game)) and player.id == self.player.id:
                    wanted = await self.core.boards.language(game.id)
        self.private_language = wanted if wanted in languages() else self.public_language
        set_language(self.public_language)

    def answer_privately(self, private: bool = True) -> None:
        """Call it before wording the answer, since it also chooses the language."""
        self.private = private
        set_language(self.private_language if private else self.public_language)

    def page_for(self, owner: int) -> None:
        """Let `update` edit a list for its owner, and give anyone else a private copy."""
        if owner == self.player.id:
            self.answer_privately(self.clicked is None or self.clicked_in_private)
        else:
            self.clicked = None
            self.answer_privately()

    @property
    @abstractmethod
    def is_moderator(self) -> bool: ...

    @property
    @abstractmethod
    def bot_permissions(self) -> discord.Permissions: ...

    @property
    def can_attach(self) -> bool:
        is_taken = self.app.channels.takes_uploads(self.place.server_id)
        return is_taken and self.bot_permissions.attach_files

    @abstractmethod
    async def reply(self, post: Post) -> int:
        """Returns the new message's ID. Only an interaction is truly answered in private."""

    async def update(self, post: Post) -> int:
        """Replaces the message that was clicked, or replies if none was."""
        return await self.reply(post)

    async def defer(self) -> None:  # noqa: B027
        """Shows at once that slow work has begun. The reply keeps the visibility it has now."""

    @contextmanager
    def acknowledged_in_time(self) -> Iterator[None]:
        yield

    def _fitting(self, post: Post) -> Post:
        if self.note:
            post = replace(post, text=f"{post.text}\n{small(str(self.note))}")
        return post if self.can_attach else post.without_file()


class MessageContext(Context):
    def __init__(self, app: App, boards: LiveBoards, message: discord.Message) -> None:
        assert isinstance(message.author, discord.Member)
        super().__init__(app, boards, message.id, message.author, message.channel)
        self.message = message

    @property
    def is_moderator(self) -> bool:
        return self.member.guild_permissions.manage_guild

    @property
    def bot_permissions(self) -> discord.Permissions:
        return self.app.channels.permissions_in(self.place)

    async def reply(self, post: Post) -> int:
        options = {}
        # Quoting the request is the nearest thing to privacy, and Discord allows it only then.
        if self.private and self.bot_permissions.read_message_history:
            options["reference"] = self.message.to_reference(fail_if_not_exists=False)
        sending = self.app.channels.send(
            self.place.channel_id, self._fitting(post), None, **options
        )
        return await within(PATIENCE, sending)
