"""Registers the slash commands with Discord, but only when they have changed."""

import logging
from typing import Any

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


async def sync_commands(bot: commands.AutoShardedBot) -> None:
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
