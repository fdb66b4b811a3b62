"""What the buttons that start a game against the computer share."""

from bot.chat.framework.context import Context
from bot.matches.model.table import Table
from bot.matches.service.starting import ChannelBusy


async def refuse_second_game(ctx: Context) -> None:
    """Tapped twice, such a button would otherwise open a thread for another."""
    item = await ctx.core.matches.open_in(ctx.place.channel_id)
    if isinstance(item, Table) and item.computer is not None and item.involves(ctx.player.id):
        raise ChannelBusy
