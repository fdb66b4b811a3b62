"""Finds the member behind a user whom a command names."""

from contextlib import suppress

import discord

from bot.chat.framework.context import Context


async def as_member(ctx: Context, user: discord.abc.User) -> discord.Member | None:
    """Return the person as a member of this server, or None for a bot or an outsider."""
    if not user.bot:
        # Discord nearly always sends the member along with the name.
        with suppress(discord.NotFound):
            return (
                user
                if isinstance(user, discord.Member)
                else await ctx.member.guild.fetch_member(user.id)
            )
    return None
