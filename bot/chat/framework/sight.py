"""The rules of access, as a value that a whole list can be filtered by."""

from bot.chat.framework.access import can_see, open_to_all
from bot.chat.framework.context import Context
from bot.domain.place import Place
from bot.domain.records import Sight


def sight_of(ctx: Context, *, in_public: bool = False) -> Sight:
    """What `can_see` allows, as a value that filters a list. `in_public` adds `open_to_all`."""
    server_id, readable, closed = ctx.place.server_id, [], []
    for channel in ctx.member.guild.channels:
        thread = Place(server_id, 0, channel.id)
        if not can_see(ctx, thread, played=False):
            if not can_see(ctx, thread, played=True):
                closed.append(channel.id)
        elif not in_public or open_to_all(ctx, thread):
            readable.append(channel.id)
    player_id = None if in_public else ctx.player.id
    return Sight(server_id, ctx.place.channel_id, readable, player_id, closed)
