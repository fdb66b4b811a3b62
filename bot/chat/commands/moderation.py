"""Calling a match off."""

from functools import partial

from bot.chat.delivery.requests import show_request
from bot.chat.framework.access import (
    NoMatchHere,
    actor_of,
    audience_of,
    request_at,
)
from bot.chat.framework.context import Context
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.framework.routes import Cost, command
from bot.chat.framework.servers import member_of
from bot.matches.model.challenge import Challenge
from bot.matches.model.table import Table
from bot.runtime.i18n import _


@command("abort", Cost.TABLE)
async def abort(ctx: Context, match: int | None = None) -> None:
    """End a match with no result. Both players must agree, or a moderator can do it

    Args:
        match: Its number, if it is in another channel
    """
    if match is None and (match := await ctx.core.matches.open_id_in(ctx.place.channel_id)) is None:
        raise NoMatchHere
    request = request_at(ctx, await ctx.core.matches.header(match))
    item = await ctx.core.moderation.abort(
        request, actor_of(ctx), audience_of(ctx), partial(_has_left, ctx)
    )
    if item is None:
        text = _("The damaged match #{number} is aborted, and its channel is free.", number=match)
        await ctx.reply(Post(text))
    else:
        await _tell_channel(ctx, item)


async def _has_left(ctx: Context, player_id: int) -> bool:
    try:
        return await member_of(ctx.member.guild, player_id) is None
    except UNDELIVERED:
        return False


async def _tell_channel(ctx: Context, item: Challenge | Table) -> None:
    if item.place.channel_id == ctx.place.channel_id:
        await show_request(ctx, item)
    else:
        if item.is_open:  # the opponent has yet to agree
            await show_request(ctx, item)
        ctx.answer_privately()
        await ctx.reply(
            Post(_("Done. I will announce it in <#{channel}>.", channel=item.place.channel_id))
        )
