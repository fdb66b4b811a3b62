"""Registers the slash commands with Discord, but only when they have changed."""

import asyncio
import logging
from typing import Any

import aiohttp
import discord
from discord.ext import commands

log = logging.getLogger(__name__)

_COMPARED = (
    "name",
    "description",
    "type",
    "options",
    "choices",
    "value",
    "required",
    "autocomplete",
    "min_value",
    "max_value",
    "min_length",
    "max_length",
    "channel_types",
    "contexts",
    "default_member_permissions",
)
_PATIENCE = 30
"""Seconds. Discord limits new commands by the day, and discord.py would sleep that out."""


async def sync_commands(bot: commands.AutoShardedBot) -> None:
    """A failure does not stop the start, since the commands that Discord has still work."""
    try:
        async with asyncio.timeout(_PATIENCE):
            await _sync_if_changed(bot)
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        log.warning(
            "The slash commands could not be registered, so Discord keeps those it has, if any, "
            "until the next start. The cause: %s",
            str(error) or "Discord is rate limiting the bot, or does not answer",
        )


async def _sync_if_changed(bot: commands.AutoShardedBot) -> None:
    assert bot.application_id is not None
    theirs = await bot.http.get_global_commands(bot.application_id)
    ours = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    if {c["name"]: _essence(c) for c in theirs} != {c["name"]: _essence(c) for c in ours}:
        await bot.tree.sync()
        log.info("Registered %d commands with Discord", len(ours))


def _essence(value: Any) -> object:
    """Discord adds fields of its own, drops empty ones, and returns some numbers as text."""
    if isinstance(value, dict):
        return {key: _essence(value[key]) for key in _COMPARED if value.get(key)}
    if isinstance(value, list):
        return [_essence(item) for item in value]
    return str(value)
