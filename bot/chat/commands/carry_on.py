"""Moving a match whose channel was deleted, locked or hidden."""

from bot.backgammon.rules import Refusal
from bot.chat.commands.challenge import check_allowed, check_can_post
from bot.chat.delivery.boards import show
from bot.chat.framework.access import request_at
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold
from bot.chat.framework.post import Post, in_rows
from bot.chat.framework.routes import Cost, button
from bot.chat.framework.servers import member_of
from bot.chat.views.stranded import carry_on_button
from bot.matches.model.seats import Player, deciders_of, name_of
from bot.matches.service.requests import NoSuchMatch, seat_of
from bot.runtime.i18n import Message, _

_MOST_OFFERED = 5


async def offer_to_carry_on(ctx: Context) -> bool:
    """False if this channel has a match of its own, or the asker has none to bring here."""
    waiting = await ctx.core.stranded.of_player(ctx.place.server_id, ctx.player.id)
    if ctx.match_id or not waiting or await ctx.core.matches.open_id_in(ctx.place.channel_id):
        return False
    ctx.answer_privately()
    buttons = [carry_on_button(number) for number in waiting[:_MOST_OFFERED]]
    text = _("A match that has lost its channel can go on here, where others will see it.")
    await ctx.reply(Post(text, rows=in_rows(buttons, 1)))
    return True


@button("carry", Cost.TABLE)
async def carry_on(ctx: Context, number: int) -> None:
    table = await ctx.core.matches.table(number)
    if table.place.server_id != ctx.place.server_id:
        raise NoSuchMatch
    request = request_at(ctx, table)._replace(version=None)
    seat_of(table, request)
    await check_allowed(ctx)
    check_can_post(ctx, in_thread=ctx.place.parent_id is not None)
    for other in (person for side in table.seats for person in deciders_of(side)):
        if other.id != ctx.player.id and not await _can_play_here(ctx, other):
            raise Refusal(
                Message(
                    "{name} could not play here, so choose a channel that you can both write in.",
                    name=bold(name_of(other)),
                )
            )
    if moved := await ctx.core.stranded.carry_on(request, ctx.place):
        await show(ctx, moved)
        return
    ctx.answer_privately()
    text = _(
        "This match may have been private, so you must both agree to play it here. "
        "Ask your opponent to use `/resume` in this channel."
    )
    await ctx.reply(Post(text))


async def _can_play_here(ctx: Context, opponent: Player) -> bool:
    """Otherwise moving the match out of their sight would win it on time."""
    server = ctx.member.guild
    channel = server.get_channel(ctx.place.parent_id or ctx.place.channel_id)
    if channel is None or ctx.place.private or getattr(ctx.channel, "locked", False):
        return False
    member = await member_of(server, opponent.id)
    if member is None:
        return True  # they have left, which `/abort` and `/claim` deal with
    allowed = channel.permissions_for(member)
    in_thread = ctx.place.parent_id is not None
    return allowed.view_channel and (
        allowed.send_messages_in_threads if in_thread else allowed.send_messages
    )
