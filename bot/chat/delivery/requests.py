"""Shows a request, or its refusal, in a message of its own, so that the live board stays put."""

from contextlib import suppress

from bot.chat.delivery.boards import played, show
from bot.chat.framework.context import Context
from bot.chat.framework.markup import mention, small
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.views.requests import answer_text, request_buttons, request_text
from bot.matches.model.challenge import Challenge
from bot.matches.model.proposals import Answer
from bot.matches.model.table import Table
from bot.runtime.i18n import _

_BESIDE_THE_BOARD = (Answer.AWAITED, Answer.REFUSED, Answer.WITHDRAWN)


async def show_request(ctx: Context, table: Challenge | Table) -> None:
    """Answer someone who made or answered a request. If that changed the match, show the board."""
    if isinstance(table, Challenge):
        await show(ctx, table)
        return
    asked = table.proposals.latest
    if asked is None or asked.answer not in _BESIDE_THE_BOARD:
        await played(ctx, table)
        return
    if ctx.clicked_in_private:
        ctx.answer_privately()
        await ctx.update(Post(_("I have asked your opponent.")))
    ctx.answer_privately(False)
    if asked.answer is Answer.AWAITED:
        note = _("Play goes on meanwhile, and so does the clock. `/decline` takes it back.")
        text = f"{request_text(table, asked, ctx.core.uptime)}\n{small(note)}"
        called, rows = table.deciders(asked.by.opponent), [request_buttons(table, asked)]
    elif asked.answer is Answer.REFUSED and table.to_act is asked.by:
        text = _("{name}, it is still your turn.", name=mention(table.seats[asked.by]))
        text, called, rows = f"{answer_text(table, asked)} {text}", table.deciders(asked.by), []
    else:
        text, called, rows = answer_text(table, asked), [], []
    pings = [each for each in called if (await ctx.core.settings.preferences(each)).pings]
    post, channel_id = Post(text, rows=rows, pings=pings), table.place.channel_id
    if channel_id == ctx.place.channel_id:
        await ctx.reply(post)
    else:
        await ctx.app.channels.send(channel_id, post, str(ctx.event_id))


async def close_request(ctx: Context, table: Table) -> None:
    """Show the answer that a button gave, and take the buttons off the request's message."""
    is_on_board = ctx.clicked == (await ctx.core.boards.latest(table.id)).message_id
    await show_request(ctx, table)
    if ctx.clicked and not is_on_board:
        with suppress(*UNDELIVERED):
            await ctx.app.channels.strip(ctx.place.channel_id, ctx.clicked, None)
