"""What Discord says about who can read and write in a server's channels."""

from collections.abc import Iterable

import discord
from discord.abc import GuildChannel

from bot.matches.model.access import Rights
from bot.matches.model.place import Place


class ServerChannels:
    """The `ChannelFacts` for one member."""

    def __init__(self, member: discord.Member) -> None:
        self._member = member

    def ids(self) -> Iterable[int]:
        return (channel.id for channel in self._member.guild.channels)

    def rights_in(self, channel_id: int) -> Rights | None:
        channel = self._member.guild.get_channel(channel_id)
        if channel is None or is_hidden(channel):
            return None
        # A text channel's own answer would drop Send Messages in Threads with Send Messages.
        allowed = GuildChannel.permissions_for(channel, self._member)
        return Rights(
            allowed.view_channel,
            allowed.read_message_history,
            allowed.send_messages,
            allowed.send_messages_in_threads,
        )

    def readers_also_read(self, channel_id: int, other_id: int) -> bool:
        channel, other = map(self._member.guild.get_channel, (channel_id, other_id))
        if channel is None or other is None:
            return False
        return readers_also_see(channel, other) and not _denies_history(other)


def is_hidden(channel: GuildChannel) -> bool:
    """Return whether the bot cannot view a channel. Discord then withholds its true overwrites."""
    return not GuildChannel.permissions_for(channel, channel.guild.me).view_channel


def everyone_sees(channel: GuildChannel) -> bool:
    """Return whether every member can view a channel, whatever their roles."""
    allowed = channel.permissions_for(channel.guild.default_role).view_channel
    return allowed and -1 not in _overwrites(channel).values()


def everyone_reads(server: discord.Guild, place: Place) -> bool:
    """Return whether every member can read back what happened there. In doubt it is False."""
    channel = server.get_channel(place.parent_id or place.channel_id)
    if channel is None or place.private or is_hidden(channel):
        return False
    allowed = channel.permissions_for(server.default_role).read_message_history
    return allowed and everyone_sees(channel) and not _denies_history(channel)


def readers_also_see(channel: GuildChannel, source: GuildChannel) -> bool:
    """Return whether everyone who can view `channel` can view `source`. In doubt it is False.

    The bot cannot list members, so this compares the overwrites. A view is never lost by an
    overwrite rising from denied to unset to allowed, whatever mix of roles a member has.
    """
    if is_hidden(channel) or is_hidden(source):
        return False
    server = channel.guild
    here, there = _overwrites(channel), _overwrites(source)
    for holder in here.keys() | there.keys():
        role = server.get_role(holder)
        is_the_bot = holder == server.me.id or (role is not None and role == server.self_role)
        if is_the_bot or there.get(holder, 0) >= here.get(holder, 0):
            continue
        if -1 in there.values():
            return False
        if not source.permissions_for(role or server.default_role).view_channel:
            return False
    return True


def _denies_history(channel: GuildChannel) -> bool:
    return any(rule.read_message_history is False for rule in channel.overwrites.values())


def _overwrites(channel: GuildChannel) -> dict[int, int]:
    """Map each role or member to -1 if View Channel is denied, 0 if unset and 1 if allowed."""
    levels = {False: -1, None: 0, True: 1}
    return {who.id: levels[rule.view_channel] for who, rule in channel.overwrites.items()}
