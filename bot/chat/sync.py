"""Registers the slash commands with Discord, but only when they have changed."""

import logging
from typing import Any

import aiohttp
import discord
from discord.ext import commands
from discord.http import Route

from bot.chat.framework.rate_limits import within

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
    "integration_types",
    "default_member_permissions",
)
_TRANSLATIONS = ("name_localizations", "description_localizations")
_PATIENCE = 30
"""Seconds. Discord limits new commands by the day, and discord.py would sleep that out."""


async def sync_commands(bot: commands.AutoShardedBot) -> None:
    """Send Discord the slash commands if they have changed.

    A failure does not stop the start, since the commands that Discord has still work.
    """
    try:
        await within(_PATIENCE, _sync_if_changed(bot))
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        log.warning(
            "The slash commands could not be registered, so Discord keeps those it has, if any, "
            "until the next start. The cause: %s",
            str(error) or "Discord is rate limiting the bot, or does not answer",
        )


async def _sync_if_changed(bot: commands.AutoShardedBot) -> None:
    tree = bot.tree
    assert tree.translator is not None
    # discord.py's own call leaves the translations out.
    route = Route("GET", "/applications/{id}/commands", id=bot.application_id)
    theirs = await bot.http.request(route, params={"with_localizations": "true"})
    ours = [await c.get_translated_payload(tree, tree.translator) for c in tree.get_commands()]
    registered = {c["name"]: c for c in theirs}
    if len(theirs) != len(ours) or any(
        _essence(c) != _essence(registered.get(c["name"])) for c in ours
    ):
        await tree.sync()
        log.info("Registered %d commands with Discord", len(ours))


def _essence(value: Any) -> object:
    """Discord adds fields of its own, drops empty ones, and returns some numbers as text."""
    if isinstance(value, dict):
        fields = {key: _essence(value[key]) for key in _COMPARED if value.get(key)}
        return fields | {key: value.get(key) or {} for key in _TRANSLATIONS}
    if isinstance(value, list):
        return [_essence(item) for item in value]
    return str(value)
