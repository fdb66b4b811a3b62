"""Runs the reviews that people ask for in the background, and keeps their messages up to date."""

from contextlib import nullcontext, suppress
from functools import partial

from bot.backgammon.rules import Refusal
from bot.chat.framework.app import App
from bot.chat.framework.context import Context
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.markup import small
from bot.chat.framework.post import UNDELIVERED, Button, Post
from bot.features.coach.chat.progress import Edit, ProgressMessage, progress_bar
from bot.features.coach.chat.review_pages import summary_post
from bot.features.coach.model.analysis import Analysis
from bot.features.coach.service.coach import Coach
from bot.matches.model.place import Place
from bot.runtime.i18n import Message, _, speaking
from bot.runtime.outbox import Order, Outgoing

_ANALYSIS = "analysis"
STILL_RUNNING = Message("That is being analysed already. It takes a minute or so.")


class AnalysisJobs:
    """A review waits in the outbox until its result is shown, so a restart takes it up again."""

    def __init__(self, app: App, coach: Coach) -> None:
        self._app = app
        self._core = app.core
        self._coach = coach
        self._askers: dict[int, Context] = {}
        app.poster.handle(_ANALYSIS, self._run, Order.LATEST)

    async def start_one(self, analysis: Analysis, ctx: Context) -> None:
        if self.is_running(analysis):
            raise Refusal(STILL_RUNNING)
        self._askers[analysis.id] = ctx
        try:
            message_id = None
            with suppress(*UNDELIVERED):
                message_id = await ctx.reply(_waiting(analysis, 0))
            if ctx.private and isinstance(ctx, InteractionContext):
                message_id = None
            await self._core.outbox.put(_ANALYSIS, analysis.id, ctx.place, message_id=message_id)
        except BaseException:
            del self._askers[analysis.id]
            raise

    def is_running(self, analysis: Analysis) -> bool:
        waiting = self._core.outbox.waiting(_ANALYSIS, analysis.id)
        return analysis.id in self._askers or bool(waiting)

    async def _run(self, item: Outgoing) -> None:
        ctx, message_id = self._askers.pop(item.subject, None), item.details["message_id"]
        if (analysis := await self._coach.analysis(item.subject)) is None:
            return
        if analysis.review and analysis.review.withheld:
            analysis = analysis._replace(review=None)
        # An interaction's own edits need no access to the channel, but soon expire.
        edits: list[Edit] = [ctx.edit_reply] if isinstance(ctx, InteractionContext) else []
        if message_id:
            place = ctx.place if ctx else Place(item.server_id, item.channel_id)
            edits.append(self._in_channel(place, message_id))
        with speaking(ctx.private_language) if ctx and ctx.private else nullcontext():
            await self._finish(analysis, edits)

    def _in_channel(self, place: Place, message_id: int) -> Edit:
        async def edit(post: Post) -> None:
            fitting = post if self._app.channels.can_attach(place) else post.without_file()
            await self._app.channels.edit(place.channel_id, message_id, fitting)

        return edit

    async def _finish(self, analysis: Analysis, edits: list[Edit]) -> None:
        message = ProgressMessage(edits, partial(_waiting, analysis), self._core.time.monotonic)
        try:
            review = await self._coach.review(analysis, message.advance)
            post = await summary_post(self._coach, self._core, analysis._replace(review=review))
        except Refusal as refusal:
            post = Post(str(refusal))
        await message.finish(post)


def _waiting(analysis: Analysis, share: float) -> Post:
    """Return the post that shows an analysis under way.

    The button is for when the message can no longer be edited, as after a restart.
    """
    lines = [
        _("Analysing… {progress}", progress=progress_bar(share)),
        small(_("If this stops moving, the button fetches the result.")),
    ]
    fetch = Button.of(_("Show the analysis"), "analysis", None, analysis.id)
    return Post("\n".join(lines), rows=[[fetch]])
