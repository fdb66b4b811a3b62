"""The discord.py bot: its start, its events, its heartbeat and its end."""

import asyncio
import logging
import math
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.chat import commands as all_commands  # noqa: F401  (importing registers them)
from bot.chat.analyst import Analyst
from bot.chat.ask import InteractionAsk
from bot.chat.boundary import Boundary
from bot.chat.clicks import click
from bot.chat.courier import Courier
from bot.chat.post import UNDELIVERED
from bot.chat.registry import COMMANDS, slash_command
from bot.chat.sync import sync_commands
from bot.chat.throttle import Throttle
from bot.chat.typed import read_message
from bot.errors import SetupError
from bot.narration.words import count
from bot.service import Service
from bot.service.clock import BEAT
from bot.settings import Settings
from bot.storage.database import StorageTrouble
from bot.storage.table import Place

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_TIME_TO_FINISH = 20
_CONNECTIONS_TO_SPARE = 50

# The bot has no voice, and warnings about it would only worry the host.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def discord_time() -> float:
    return discord.utils.utcnow().timestamp()


class BackgammonBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, service: Service) -> None:
        self._asked_for = discord.Intents(
            guilds=True, guild_messages=True, message_content=settings.message_content == "on"
        )
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=self._asked_for,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count or 1,
        )
        self.settings = settings
        self.service = service
        self.throttle = Throttle(service.clock.wall)
        self.boundary = Boundary()
        self.courier = Courier(self)
        self.analyst = Analyst(self)
        self._shards_down: set[int] = set()
        self._beating = asyncio.Lock()
        for name, route in COMMANDS.items():
            self.tree.add_command(slash_command(name, route))
        self.tree.error(self._on_command_error)

    async def login(self, token: str) -> None:
        # First, so that a second copy of the bot stops before Discord hears of it.
        await self.service.open()
        await super().login(token)

    async def setup_hook(self) -> None:
        await self.service.clock.start()
        flags = self.application_flags
        if self.settings.message_content == "auto":
            # Asking for the intent while the portal has it off would close the gateway.
            granted = flags.gateway_message_content or flags.gateway_message_content_limited
            self._asked_for.message_content = granted
        await sync_commands(self)
        assert self.application_id is not None
        invite = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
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
        await self.boundary.drain(_TIME_TO_FINISH)
        with suppress(TimeoutError):
            async with asyncio.timeout(5), self._beating:
                self._heartbeat.cancel()
        self._heartbeat.cancel()
        await self.analyst.stop()
        await self.service.close()
        await super().close()

    def permissions_in(self, place: Place) -> discord.Permissions:
        """The bot's own. Where it cannot tell, it assumes those it was invited with."""
        server = self.get_guild(place.server_id)
        channel = server and server.get_channel(place.parent_id or place.channel_id)
        if not (server and channel and server.me):
            return PERMISSIONS
        if place.parent_id is None:
            return channel.permissions_for(server.me)
        # A channel's own answer drops Attach Files wherever Send Messages is denied, although
        # its threads go by Send Messages in Threads.
        return discord.abc.GuildChannel.permissions_for(channel, server.me)

    async def on_ready(self) -> None:
        servers, shards = count(len(self.guilds), "server"), count(len(self.shards), "shard")
        log.info("Ready in %s, on %s.", servers, shards)
        if not self._heartbeat.is_running():
            self._heartbeat.start()
            await self.analyst.resume()

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_down.add(shard_id)
        self.service.clock.stop()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_down.discard(shard_id)
        if not self._shards_down:
            self.service.clock.beat()

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_message(self, message: discord.Message, /) -> None:
        await read_message(self, message)

    async def on_interaction(self, interaction: discord.Interaction["BackgammonBot"]) -> None:
        if interaction.type is discord.InteractionType.component and interaction.guild_id:
            ask = InteractionAsk(interaction)
            custom_id = str(dict(interaction.data or {}).get("custom_id"))
            await self.boundary.serve(ask, lambda: click(ask, custom_id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.service.steward.channel_gone(channel.id)

    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self.service.steward.channel_gone(payload.thread_id)

    async def _on_command_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """What discord.py turns down before a command is reached, such as an outdated one."""
        log.warning("A command could not be read: %s", error)
        with suppress(*UNDELIVERED, discord.InteractionResponded):
            await interaction.response.send_message(
                "I could not read that command. Try it again in a server channel.", ephemeral=True
            )

    @tasks.loop(seconds=BEAT)
    async def _heartbeat(self) -> None:
        await self.beat()

    async def beat(self) -> None:
        """The one task behind every deadline and retry."""
        if self._shards_down:
            return  # players cannot move, so their clocks must not run
        self.service.clock.beat()
        async with self._beating:
            try:
                with suppress(StorageTrouble):
                    await self.service.clock.save()
                    await self.service.steward.ring_alarms()
                await self.courier.catch_up()
            except Exception:
                log.exception("The deadlines could not be checked")
