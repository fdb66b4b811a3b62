"""Practising one's own mistakes, from matches played here and from uploaded files."""

from bot.chat.framework.access import keep_private
from bot.chat.framework.context import Context
from bot.chat.framework.markup import relative
from bot.chat.framework.post import Post
from bot.chat.framework.routes import button, command
from bot.features.coach.model.themes import Theme
from bot.features.coach.narration.weaknesses import THEME_NAMES
from bot.features.training.chat.quiz import DrillQuestion, show
from bot.features.training.service import Training
from bot.runtime.i18n import _, ngettext


@button("drill", private=True)
@command("drill", private=True)
async def drill(training: Training, ctx: Context, theme: Theme | None = None) -> None:
    """Practise positions that you got wrong, in private

    Args:
        theme: Only one kind of position, or of cube decision
    """
    keep_private(ctx, "drill", None, *filter(None, [theme]))
    queue = await training.drills.queue(ctx.place.server_id, ctx.player.id, theme)
    if queue.first:
        note = ngettext("{n} drill due.", "{n} drills due.", queue.due)
        await DrillQuestion(training, queue.first, theme).show(ctx, note=note)
    elif queue.due:
        await show(
            ctx,
            Post(
                _(
                    "Your next drill has to wait. "
                    "Its position is in a game on this server, or is today's "
                    "puzzle."
                )
            ),
        )
    elif queue.next_due_at:
        when = relative(queue.next_due_at)
        await show(ctx, Post(_("All done for now. Your next drill is due {when}.", when=when)))
    elif theme:
        text = _("You have no mistakes to practise under **{theme}**.", theme=THEME_NAMES[theme])
        await show(ctx, Post(text))
    else:
        text = _(
            "You have no mistakes to practise yet. They come from your analysed matches, and from "
            "files that you upload to `/analyze`."
        )
        await show(ctx, Post(text))
