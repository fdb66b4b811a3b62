"""A server's settings."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.chat.access import require_moderator
from bot.chat.ask import Ask
from bot.chat.post import Post
from bot.chat.registry import command
from bot.narration.words import count, duration
from bot.rules import Refusal
from bot.service.wishes import check_length, read_time_limit

_MOST_CHANNELS = 50


@command("config")
@app_commands.default_permissions(manage_guild=True)
async def config(
    ask: Ask,
    length: Range[int, 1, 25] | None = None,
    time_limit: Range[str, 1, 20] | None = None,
    allow: discord.TextChannel | discord.ForumChannel | None = None,
    disallow: discord.TextChannel | discord.ForumChannel | None = None,
    everywhere: bool = False,
) -> None:
    """Show or change this server's defaults, and where matches may start

    Args:
        length: Points in a match whose challenge names none
        time_limit: For each turn, like 10m, 12h or 3d
        allow: Add a channel to the list where matches may start, with its threads
        disallow: Take a channel off that list
        everywhere: Clear the list, so that matches may start anywhere
    """
    require_moderator(ask)
    choices, server = ask.service.choices, ask.member.guild
    old = await choices.config(server.id)
    channels = set() if everywhere else {c for c in old.channels if server.get_channel(c)}
    if allow:
        channels.add(allow.id)
    if disallow:
        if disallow.id not in channels:
            raise Refusal("That channel is not on the list. `allow` those where you want matches.")
        channels.remove(disallow.id)
    if len(channels) > _MOST_CHANNELS:
        raise Refusal(f"The list holds {_MOST_CHANNELS} channels at most.")
    new = old._replace(
        length=old.length if length is None else check_length(length),
        time_limit=read_time_limit(time_limit) if time_limit else old.time_limit,
        channels=frozenset(channels),
    )
    if new != old:
        await choices.set_config(server.id, new)
    where = " ".join(f"<#{channel}>" for channel in sorted(channels)) or "any channel"
    lines = [
        "**This server's settings**",
        f"- Default length: {count(new.length, 'point')}",
        f"- Default time limit: {duration(new.time_limit)} a turn",
        f"- Matches may start in {where}",
    ]
    await ask.reply(Post("\n".join(lines)), private=True)
