"""Autocomplete for times and zones, which shows how the text is read while it is typed."""

from datetime import time

import discord
from discord.app_commands import Choice

from bot.chat.framework.slash import context_of
from bot.runtime.errors import Refusal
from bot.runtime.values.moments import readings, write_moment
from bot.runtime.values.zones import zone_name, zones_like

_MOST_CHOICES = 25
_LONGEST_CHOICE = 100


async def suggest_zones(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    names = map(zone_name, zones_like(text)[:_MOST_CHOICES])
    return [Choice(name=name, value=name) for name in names]


async def suggest_moments(interaction: discord.Interaction, text: str) -> list[Choice[str]]:
    return await moment_choices(interaction, text)


async def moment_choices(
    interaction: discord.Interaction, text: str, usual_time: time | None = None
) -> list[Choice[str]]:
    """Return each reading of the text in the server's zone, or else why it has none."""
    if not text.strip():
        return []
    ctx = context_of(interaction)
    await ctx.choose_languages()
    ctx.answer_privately()
    zone = (await ctx.core.settings.config(ctx.place.server_id)).time_zone
    try:
        moments = readings(text, ctx.core.time.wall(), zone, usual_time=usual_time)
    except Refusal as refusal:
        reason = str(refusal)
        if len(reason) > _LONGEST_CHOICE:
            reason = reason[: _LONGEST_CHOICE - 1] + "…"
        return [Choice(name=reason, value=text[:_LONGEST_CHOICE])]
    # Discord sends the name in place of the value if the option is edited, so the two are alike.
    names = [write_moment(moment, zone) for moment in moments]
    return [Choice(name=name, value=name) for name in names]
