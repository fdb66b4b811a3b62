"""Moving a match whose channel was deleted, locked or hidden."""

from functools import partial

from bot.backgammon.rules import Refusal
from bot.chat.commands.challenge import check_allowed, check_can_post
from bot.chat.delivery.boards import show
from bot.chat.framework.audience import ServerChannels
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold
from bot.chat.framework.post import Post, in_rows
from bot.chat.framework.routes import Cost, button
from bot.chat.framework.servers import member_of
from bot.chat.views.stranded import carry_on_button
from bot.matches.model.seats import name_of
from bot.matches.service.requests import Request
from bot.matches.service.stranded import CannotPlayThere
from bot.runtime.i18n import Message, _

_MOST_OFFERED = 5


async def offer_to_carry_on(ctx: Context) -> bool:
    """Offer to bring the asker's stranded matches to this free channel. Return whether it did."""
    waiting = await ctx.core.stranded.of_player(ctx.place.server_id, ctx.player.id)
    if ctx.match_id or not waiting or await ctx.core.matches.open_id_in(ctx.place.channel_id):
        return False
    ctx.answer_privately()
    buttons = [carry_on_button(number) for number in waiting[:_MOST_OFFERED]]
    text = _("Your match has lost its channel. You can continue it here, but others will see it.")
    await ctx.reply(Post(text, rows=in_rows(buttons, 1)))
    return True


@button("carry", Cost.TABLE)
async def carry_on(ctx: Context, number: int) -> None:
    await check_allowed(ctx)
    check_can_post(ctx, in_thread=ctx.place.parent_id is not None)
    if getattr(ctx.channel, "locked", False):
        raise Refusal(Message("This thread is locked, so choose another channel."))
    request = Request(ctx.player, ctx.event_id, number, None, ctx.received_at)
    try:
        moved = await ctx.core.stranded.carry_on(request, ctx.place, partial(_channels_of, ctx))
    except CannotPlayThere as refusal:
        raise Refusal(
            Message(
                "{name} could not play here, so choose a channel that you can both write in.",
                name=bold(name_of(refusal.player)),
            )
        ) from None
    if moved:
        await show(ctx, moved)
        return
    ctx.answer_privately()
    text = _(
        "This match may have been private, so you must both agree to play it here. "
        "Ask your opponent to use `/resume` in this channel."
    )
    await ctx.reply(Post(text))


async def _channels_of(ctx: Context, member_id: int) -> ServerChannels | None:
    member = await member_of(ctx.member.guild, member_id)
    return ServerChannels(member) if member else None
