"""The discord.py bot: its start, its events and its end."""

import logging
import math
from collections.abc import Callable, Sequence
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.delivery.outages import Outages
from bot.chat.framework.app import App
from bot.chat.framework.clicks import click
from bot.chat.framework.errors import serve
from bot.chat.framework.feature import Feature
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.post import UNDELIVERED
from bot.chat.framework.rate_limits import RateLimits
from bot.chat.framework.routes import Routes
from bot.chat.framework.slash import Translator, add_slash_commands
from bot.chat.framework.timer import call_later
from bot.chat.match_feature import answering_for, board_publisher, match_feature
from bot.chat.permissions import invite_link
from bot.chat.reconnect import ReconnectingBot
from bot.chat.sync import sync_commands
from bot.chat.typed.messages import read_edit, read_message
from bot.matches.core import Core
from bot.narration.words import count
from bot.runtime.errors import SetupError
from bot.runtime.i18n import Message, speaking
from bot.runtime.settings import Settings
from bot.runtime.uptime import OFF

log = logging.getLogger(__name__)

_TIME_TO_FINISH = 20
_CONNECTIONS_TO_SPARE = 50

# The bot has no voice, and warnings about it would only worry the host.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def discord_time() -> float:
    return discord.utils.utcnow().timestamp()


async def _in_reach(interaction: discord.Interaction) -> bool:
    """An app that a person has installed is sent commands from where it can post no reminder."""
    if interaction.client.get_guild(interaction.guild_id or 0):
        return True
    if interaction.type is not discord.InteractionType.autocomplete:
        await _refuse(
            interaction,
            Message(
                "I play only in servers that I have joined. A moderator can invite me with a link "
                "from the person who runs me."
            ),
        )
    return False


async def _refuse(interaction: discord.Interaction, why: Message) -> None:
    with (
        suppress(*UNDELIVERED, discord.InteractionResponded),
        speaking(interaction.locale.value.partition("-")[0]),
    ):
        await interaction.response.send_message(str(why), ephemeral=True)


class _Tree(app_commands.CommandTree[discord.Client]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        return await _in_reach(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """What discord.py turns down before a command is reached, such as an outdated one."""
        log.warning("A command could not be read: %s", error)
        await _refuse(interaction, Message("I could not read that command. Try it again."))


class BackgammonBot(ReconnectingBot):
    def __init__(
        self, settings: Settings, core: Core, features: Callable[[App], Sequence[Feature]]
    ) -> None:
        self._asked_for = discord.Intents(
            guilds=True,
            guild_messages=True,
            dm_messages=True,
            message_content=settings.message_content == "on",
        )
        limits = RateLimits()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=self._asked_for,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            tree_cls=_Tree,
            max_messages=None,
            http_trace=limits.trace,
            shard_count=settings.shard_count or 1,
        )
        self.settings = settings
        self.core = core
        self.app = App(self, core, settings, limits)
        self._started = False
        self.routes = Routes()
        others = features(self.app)
        self.boards = board_publisher(self.app, others)
        self._answering = answering_for(self.app, self.boards, others)
        self._outages = Outages(self.app)
        for_all = {"boards": self.boards, "answering": self._answering}
        for feature in (match_feature(self.app, others), *others):
            self.routes.add(feature.handlers, {**for_all, **feature.given})
            self.routes.groups |= feature.groups
        add_slash_commands(self.tree, self.routes)

    async def login(self, token: str) -> None:
        # First, so that a second copy of the bot stops before Discord hears of it.
        if not self.core.database.is_open:
            await self.core.open()
        await super().login(token)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translator())
        flags = self.application_flags
        if self.settings.message_content == "auto":
            # Asking for the intent while the portal has it off would close the gateway.
            granted = flags.gateway_message_content or flags.gateway_message_content_limited
            self._asked_for.message_content = granted
        await sync_commands(self)
        assert self.application_id is not None
        invite = invite_link(self.application_id)
        log.info("Invite the bot to a server with this link: %s", invite)
        if self.intents.message_content:
            log.info("Typed moves are on: players can type 8/5 6/5, or !move 8/5 6/5.")
        elif self.settings.message_content == "off":
            log.info("Typed moves are off unless they mention the bot: MESSAGE_CONTENT is off.")
        else:
            log.info(
                "Typed moves are off unless they mention the bot. To switch them on, enable "
                "Message Content Intent on the Bot page of the developer portal, and restart."
            )

    async def connect(self, *, reconnect: bool = True) -> None:
        await self._spare_the_token()
        # Given no number, discord.py asks Discord how many shards the bot needs.
        self.shard_count = self.settings.shard_count  # type: ignore[assignment]
        await super().connect(reconnect=reconnect)

    async def _spare_the_token(self) -> None:
        """Discord resets the token of a bot that connects too often, whatever restarts it."""
        limits = await self.fetch_session_start_limits()
        if limits.remaining < _CONNECTIONS_TO_SPARE:
            hours = max(1, math.ceil(limits.reset_after / 3_600_000))
            raise SetupError(
                "The bot has restarted so often today that Discord is about to reset its token, "
                f"so look in the log for the cause and start it again in {count(hours, 'hour')}."
            )

    async def close(self) -> None:
        """Finishes the work in hand. Whatever that leaves is picked up at the next start."""
        self.core.uptime.halt(OFF)  # nobody can play from here on
        await self.app.requests.drain(_TIME_TO_FINISH)
        await self.core.close()
        await super().close()

    async def on_ready(self) -> None:
        servers, shards = count(len(self.guilds), "server"), count(len(self.shards), "shard")
        if not self._started:
            self._started = True
            self._outages.start()
            await self.core.upkeep.start(self.settings)
            await self.core.start(call_later, self._outages)
        self.app.watcher.catch_up(self.guilds)
        log.info("Ready in %s, on %s.", servers, shards)

    async def on_message(self, message: discord.Message, /) -> None:
        await read_message(self.app, self.boards, self._answering, self.routes, message)

    async def on_raw_message_edit(self, payload: discord.RawMessageUpdateEvent) -> None:
        await read_edit(self.app, self.boards, self._answering, self.routes, payload.message)

    async def on_interaction(self, interaction: discord.Interaction["BackgammonBot"]) -> None:
        if interaction.type is discord.InteractionType.component and await _in_reach(interaction):
            ctx = InteractionContext(self.app, self.boards, interaction)
            custom_id = str(dict(interaction.data or {}).get("custom_id"))
            await serve(ctx, lambda: click(self.routes, ctx, custom_id))
