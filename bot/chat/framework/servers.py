"""Things about a server that discord.py does not keep at hand."""

import discord

from bot.chat.framework.rate_limits import within
from bot.matches.core import Core

_UNKNOWN_MEMBER = 10007


async def member_of(server: discord.Guild, user_id: int) -> discord.Member | None:
    """Return the member, or None if they have left. This may have to ask Discord."""
    try:
        return await within(5, server.fetch_member(user_id))
    except discord.NotFound as error:
        if error.code != _UNKNOWN_MEMBER:
            raise
        return None


async def open_channel(core: Core, server: discord.Guild, rather: int | None = None) -> int | None:
    """Return a channel in which the bot can post and matches may start, if there is one."""
    allowed = (await core.settings.config(server.id)).channels
    texts = [c for c in server.text_channels if not allowed or c.id in allowed]
    usable = [c for c in texts if server.me and c.permissions_for(server.me).send_messages]

    def suits(channel: discord.TextChannel) -> tuple[bool, ...]:
        everyone = channel.permissions_for(server.default_role)
        system = channel == server.system_channel
        return channel.id == rather, everyone.send_messages, everyone.view_channel, system

    return max(usable, key=suits).id if usable else None
