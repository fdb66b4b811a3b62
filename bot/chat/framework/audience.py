"""Whether what happens in one channel may be told in another."""

from discord.abc import GuildChannel


def readers_also_see(channel: GuildChannel, source: GuildChannel) -> bool:
    """Whether everyone who can view `channel` can view `source`. In doubt the answer is no.

    The bot cannot list members, so this compares the overwrites. A view is never lost by an
    overwrite rising from denied to unset to allowed, whatever mix of roles a member has.
    """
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


def _overwrites(channel: GuildChannel) -> dict[int, int]:
    """For each role or member, -1 if View Channel is denied, 0 if unset and 1 if allowed."""
    levels = {False: -1, None: 0, True: 1}
    return {who.id: levels[rule.view_channel] for who, rule in channel.overwrites.items()}
