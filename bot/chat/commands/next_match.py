"""Leads a player from the slow match in which they have moved to the next one that waits."""

from bot.chat.framework.access import actor_of, audience_of
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, link
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import Cost, button
from bot.matches.model.access import Audience
from bot.matches.model.records import ListedMatch
from bot.matches.model.seats import COMPUTER, name_of
from bot.matches.model.table import Table
from bot.runtime.i18n import _


async def point_to_next_match(ctx: Context, table: Table) -> None:
    time, player_id = table.conditions.time, ctx.player.id
    is_turn_over = table.computer is None and table.to_act is not table.color_of(player_id)
    if not (time and time.is_slow and is_turn_over):
        return
    own, actor = ctx.core.own_matches, actor_of(ctx)
    match = await own.next_after(actor, table.id)
    if match is None or not own.is_news(player_id, table.id, match):
        return
    ctx.answer_privately()
    ctx.note = None
    if audience_of(ctx) is Audience.ACTOR or actor.may_see(match.place, Audience.CHANNEL):
        await ctx.reply(_pointer(match))
    else:
        rows = [[Button.of(_("Next match"), "next match", None)]]
        await ctx.reply(Post(_("Another match is waiting for you."), rows=rows))


@button("next match", Cost.PAGE, private=True)
async def next_match(ctx: Context) -> None:
    match = await ctx.core.own_matches.next_after(actor_of(ctx), None)
    await ctx.reply(_pointer(match) if match else Post(_("No match is waiting for you.")))


def _pointer(match: ListedMatch) -> Post:
    name, where = bold(name_of(match.opponent or COMPUTER)), link(match.place, match.message_id)
    return Post(_("Next match: it is your turn against {name}. {link}", name=name, link=where))
