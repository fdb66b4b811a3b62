"""What the buttons that start a game against the computer share."""

from collections.abc import Callable
from contextlib import suppress

from bot.backgammon.rules import Refusal
from bot.chat.framework.context import Context
from bot.matches.model.table import Table
from bot.matches.service.requests import DamagedMatch
from bot.matches.service.starting import ChannelBusy
from bot.runtime.i18n import Message


async def refuse_second_game(ctx: Context, is_the_same: Callable[[Table], bool]) -> None:
    """Refuse a tap whose game the member has open already, here or in one of the threads here.

    The button must cost `Cost.COMMAND`, which makes one person's taps take turns.
    """
    for match_id in await ctx.core.matches.open_for(ctx.player.id):
        with suppress(DamagedMatch):
            table = await ctx.core.matches.find(match_id)
            if not isinstance(table, Table) or table.computer is None or not is_the_same(table):
                continue
            if table.place.channel_id == ctx.place.channel_id:
                raise ChannelBusy
            if table.place.parent_id == ctx.place.channel_id and not table.place.private:
                thread = f"<#{table.place.channel_id}>"
                raise Refusal(
                    Message("You are playing that game already, in {thread}.", thread=thread)
                )
