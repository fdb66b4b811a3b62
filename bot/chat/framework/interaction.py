"""A slash command or a click, which Discord must see acknowledged within three seconds."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto

import discord

from bot.chat.framework.app import App
from bot.chat.framework.context import Context, LiveBoards
from bot.chat.framework.post import UNDELIVERED, Post

_ACKNOWLEDGE_AFTER = 1.8
"""Seconds from when Discord received it, which leaves time for the way back."""


class _State(Enum):
    WAITING = auto()
    DEFERRED = auto()
    """The handler chose to show that the bot is thinking."""
    LATE = auto()
    """Time ran short, so the bot is shown thinking, perhaps to the wrong audience."""
    ANSWERED = auto()


class InteractionContext(Context):
    def __init__(self, app: App, boards: LiveBoards, interaction: discord.Interaction) -> None:
        assert isinstance(interaction.user, discord.Member) and interaction.channel_id
        channel = interaction.channel or discord.Object(interaction.channel_id)
        super().__init__(app, boards, interaction.id, interaction.user, channel)
        self.interaction = interaction
        # `interaction.response` makes a cycle, which keeps all this until a garbage collection.
        self._response = discord.InteractionResponse(interaction)
        self.locale = interaction.locale.value.partition("-")[0]
        if message := interaction.message:
            self.clicked, self.clicked_in_private = message.id, message.flags.ephemeral
        self.original_id: int | None = None
        """The message that the interaction's token calls its own, once that is known."""
        self._state = _State.WAITING
        self._thinking_in_private = False
        self._is_overtaken = False
        self._turn = asyncio.Lock()
        self._acknowledging: asyncio.Task[None] | None = None

    @property
    def is_moderator(self) -> bool:
        return self.interaction.permissions.manage_guild

    @property
    def bot_permissions(self) -> discord.Permissions:
        return self.interaction.app_permissions

    @property
    def answered(self) -> bool:
        """A further reply would hang off the first, rather than stand by itself."""
        return self._state is _State.ANSWERED

    @contextmanager
    def acknowledged_in_time(self) -> Iterator[None]:
        def acknowledge() -> None:
            self._acknowledging = asyncio.create_task(self._acknowledge())

        wait = max(0.3, _ACKNOWLEDGE_AFTER - self.delay)
        timer = asyncio.get_running_loop().call_later(wait, acknowledge)
        try:
            yield
        finally:
            timer.cancel()

    async def acknowledge(self) -> None:
        """Tell Discord that a click arrived, without answering it."""
        await self._acknowledge()

    async def _acknowledge(self) -> None:
        async with self._turn:
            if self._state is not _State.WAITING:
                return
            with suppress(*UNDELIVERED):
                if self.interaction.message is None:
                    await self._think(_State.LATE)
                else:
                    # This shows nothing, and leaves both an edit and a new message possible.
                    await self._response.defer()
                    self._state, self.original_id = _State.ANSWERED, self.interaction.message.id

    async def defer(self) -> None:
        async with self._turn:
            if self._state is _State.WAITING:
                await self._think(_State.DEFERRED)

    async def _think(self, state: _State) -> None:
        self._thinking_in_private = self.private
        await self._response.defer(ephemeral=self.private, thinking=True)
        self._state = state

    def answer_below(self, message_id: int | None) -> None:
        """Keep the answer under a message, which may have come since the bot began to think."""
        self._is_overtaken = (message_id or 0) > self.interaction.id

    async def reply(self, post: Post) -> int:
        async with self._turn:
            return self._noted(await self._reply(self._fitting(post)), post, self.private)

    async def update(self, post: Post) -> int:
        post = self._fitting(post)
        async with self._turn:
            if self.clicked and self._state is _State.WAITING:
                await self._response.edit_message(**post.to_edit())
                self._state, self.original_id = _State.ANSWERED, self.clicked
            elif self.clicked and self.clicked == self.original_id:
                await self.interaction.edit_original_response(**post.to_edit())
            else:
                return self._noted(await self._reply(post), post, self.private)
        return self._noted(self.clicked, post, self.clicked_in_private)

    def _noted(self, message_id: int, post: Post, is_private: bool) -> int:
        if is_private:
            buttons, is_original = self.app.buttons, message_id == self.original_id
            buttons.note_private(self.interaction, message_id, post, is_original=is_original)
        return message_id

    async def edit_reply(self, post: Post) -> None:
        """The only way to change a private reply. It works for a quarter of an hour."""
        await self.interaction.edit_original_response(**self._fitting(post).to_edit())

    async def _reply(self, post: Post) -> int:
        interaction = self.interaction
        if self._state is _State.WAITING:
            sent = await self._response.send_message(ephemeral=self.private, **post.to_send())
            assert sent.message_id is not None
            self._state, self.original_id = _State.ANSWERED, int(sent.message_id)
            return self.original_id
        if self._state is _State.ANSWERED:
            return await self._follow_up(post)
        if self._needs_a_new_message(post):
            # The first follow-up would only be an edit of the deferral, so that is used up first.
            await interaction.edit_original_response(content="…")
            self._state = _State.ANSWERED
            try:
                return await self._follow_up(post)
            finally:
                with suppress(*UNDELIVERED):
                    await interaction.delete_original_response()
        self.original_id = (await interaction.edit_original_response(**post.to_edit())).id
        self._state = _State.ANSWERED
        return self.original_id

    def _needs_a_new_message(self, post: Post) -> bool:
        """Return whether `post` cannot be shown by an edit.

        An edit notifies nobody, and cannot change who sees a message or where it stands.
        """
        if self._state is _State.LATE and self.private != self._thinking_in_private:
            return True
        return self._is_overtaken or bool(post.role or set(post.pings) - {self.player.id})

    async def _follow_up(self, post: Post) -> int:
        send = self.interaction.followup.send
        return int((await send(ephemeral=self.private, wait=True, **post.to_send())).id)
