"""One request from one person, however it came: slash command, button or typed message."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import discord

from bot.chat.post import Post
from bot.storage.table import Place, Player

if TYPE_CHECKING:
    from bot.chat.client import BackgammonBot


def player_of(user: discord.abc.User) -> Player:
    return Player(user.id, user.display_name)


class Ask(ABC):
    match_id: int | None = None
    version: int | None = None
    """With `match_id`, the board that a clicked button belongs to."""
    clicked: int | None = None
    """The message that held the button."""

    def __init__(
        self,
        bot: "BackgammonBot",
        event_id: int,
        member: discord.Member,
        channel: discord.abc.Snowflake,
    ) -> None:
        self.bot = bot
        self.service = bot.service
        self.event_id = event_id
        self.member = member
        self.player = player_of(member)
        self.channel = channel
        self.place = Place(member.guild.id, channel.id)
        if isinstance(channel, discord.Thread):
            self.place = Place(member.guild.id, channel.id, channel.parent_id, channel.is_private())

    @property
    @abstractmethod
    def is_moderator(self) -> bool: ...

    @property
    @abstractmethod
    def bot_permissions(self) -> discord.Permissions: ...

    @property
    def can_attach(self) -> bool:
        return self.bot_permissions.attach_files

    @property
    def answered(self) -> bool:
        """A further reply would hang off the first, rather than stand by itself."""
        return False

    @abstractmethod
    async def reply(self, post: Post, *, private: bool = False) -> int:
        """Returns the new message's ID. Only an interaction can be answered in private."""

    async def update(self, post: Post, *, private: bool = False) -> int:
        """Replaces the message that was clicked, or replies if none was."""
        return await self.reply(post, private=private)

    async def turn_page(self, post: Post, owner: int) -> None:
        """A list is its owner's own view, so anyone else who clicks gets a private copy."""
        await (self.update if owner == self.player.id else self.reply)(post, private=True)

    async def defer(self, *, private: bool = False) -> None:  # noqa: B027
        """Buys time for slow work. The reply keeps the visibility chosen here."""

    async def defer_update(self) -> None:  # noqa: B027
        """Buys time for an `update`."""

    def _fitting(self, post: Post) -> Post:
        return post if self.can_attach else post.without_file()


class InteractionAsk(Ask):
    def __init__(self, interaction: discord.Interaction["BackgammonBot"]) -> None:
        assert isinstance(interaction.user, discord.Member) and interaction.channel_id
        channel = interaction.channel or discord.Object(interaction.channel_id)
        super().__init__(interaction.client, interaction.id, interaction.user, channel)
        self.interaction = interaction
        self.clicked = interaction.message.id if interaction.message else None
        self._thinking = False
        self._updating = False

    @property
    def is_moderator(self) -> bool:
        return self.interaction.permissions.manage_guild

    @property
    def bot_permissions(self) -> discord.Permissions:
        return self.interaction.app_permissions

    @property
    def answered(self) -> bool:
        return self.interaction.response.is_done() and not self._thinking

    async def reply(self, post: Post, *, private: bool = False) -> int:
        post = self._fitting(post)
        if self._thinking:
            self._thinking = False
            return (await self.interaction.edit_original_response(**post.to_edit())).id
        if self.answered:
            followup = self.interaction.followup
            message = await followup.send(ephemeral=private, wait=True, **post.to_send())
            return int(message.id)
        sent = await self.interaction.response.send_message(ephemeral=private, **post.to_send())
        assert sent.message_id is not None
        return int(sent.message_id)

    async def update(self, post: Post, *, private: bool = False) -> int:
        if self.clicked and self._updating:
            await self.edit_reply(post)
            return self.clicked
        if self.clicked is None or self.interaction.response.is_done():
            return await self.reply(post, private=private)
        await self.interaction.response.edit_message(**self._fitting(post).to_edit())
        return self.clicked

    async def edit_reply(self, post: Post) -> None:
        """The only way to change a private reply. It works for a quarter of an hour."""
        await self.interaction.edit_original_response(**self._fitting(post).to_edit())

    async def defer(self, *, private: bool = False) -> None:
        if not self.interaction.response.is_done():
            await self.interaction.response.defer(ephemeral=private, thinking=True)
            self._thinking = True

    async def defer_update(self) -> None:
        await self.interaction.response.defer()
        self._updating = True


class MessageAsk(Ask):
    def __init__(self, bot: "BackgammonBot", message: discord.Message) -> None:
        assert isinstance(message.author, discord.Member)
        super().__init__(bot, message.id, message.author, message.channel)
        self.message = message

    @property
    def is_moderator(self) -> bool:
        return self.member.guild_permissions.manage_guild

    @property
    def bot_permissions(self) -> discord.Permissions:
        return self.bot.permissions_in(self.place)

    async def reply(self, post: Post, *, private: bool = False) -> int:
        arguments = self._fitting(post).to_send()
        # Quoting the request is the nearest thing to privacy, and Discord allows it only then.
        if private and self.bot_permissions.read_message_history:
            arguments["reference"] = self.message.to_reference(fail_if_not_exists=False)
        return (await self.message.channel.send(**arguments)).id
