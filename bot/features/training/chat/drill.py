"""Practising one's own mistakes, from matches played here and from uploaded files."""

from bot.backgammon.rules import Color
from bot.chat.framework.access import actor_of, keep_private
from bot.chat.framework.context import Context
from bot.chat.framework.markup import bold, relative
from bot.chat.framework.post import Button, Post
from bot.chat.framework.routes import button, command
from bot.features.coach.service.coach import Coach
from bot.features.training.chat.quiz import DrillQuestion, drill_button, show
from bot.features.training.service import Training
from bot.matches.service.requests import NoSuchMatch
from bot.runtime.i18n import _, ngettext


@button("drill", private=True)
@command("drill", private=True)
async def drill(training: Training, ctx: Context) -> None:
    """Practise your own mistakes in private, each when it is due again"""
    keep_private(ctx, "drill", None)
    queue = await training.drills.queue(ctx.place.server_id, ctx.player.id)
    if queue.first:
        note = ngettext("{n} drill due.", "{n} drills due.", queue.due)
        await DrillQuestion(training, queue.first).show(ctx, note=note)
    elif queue.due:
        await show(ctx, Post(_("Your next drill is a board in play here, or today's puzzle.")))
    elif queue.next_due_at:
        when = relative(queue.next_due_at)
        await show(ctx, Post(_("All done for now. Your next drill is due {when}.", when=when)))
    else:
        text = _(
            "I know of no mistake of yours yet. They come from your analysed matches, "
            "and from files that you upload to `/analyze`."
        )
        await show(ctx, Post(text))


@button("myside", private=True)
async def claim(training: Training, coach: Coach, ctx: Context, review_id: int, side: int) -> None:
    analysis = await coach.analysis_to_read(actor_of(ctx), review_id)
    if not (analysis.file and analysis.review) or side not in tuple(Color):
        raise NoSuchMatch
    name = bold((await coach.subject(analysis)).names[side])
    mistakes = await training.drills.claim(analysis, ctx.player.id, Color(side))
    text = ngettext(
        "You were {name}, with {n} mistake to drill.",
        "You were {name}, with {n} mistakes to drill.",
        mistakes,
        name=name,
    )
    replay = Button.of(_("Replay"), "refile", None, review_id, side)
    await ctx.reply(Post(text, rows=[[drill_button(_("Drill")), replay] if mistakes else [replay]]))
