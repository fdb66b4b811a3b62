"""Runs the reviews that people ask for in the background, and keeps their messages up to date."""

from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial

from bot.backgammon.engine import Progress
from bot.backgammon.rules import Refusal
from bot.chat.framework.app import App
from bot.chat.framework.context import Context
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.markup import small
from bot.chat.framework.post import UNDELIVERED, Button, Post
from bot.features.coach.chat.batch_pages import batch_post
from bot.features.coach.chat.progress import Edit, ProgressMessage, progress_bar
from bot.features.coach.chat.review_pages import summary_post
from bot.features.coach.model.analysis import Analysis
from bot.features.coach.service.coach import NO_ANALYSIS, Coach
from bot.matches.model.place import Place
from bot.runtime.i18n import Message, _, speaking
from bot.runtime.outbox import Order, Outgoing

_ANALYSIS, _BATCH = "analysis", "batch"
"""Each is a kind of item in the outbox, and the verb of the button that fetches its result."""
_Finish = Callable[[int, Progress], Awaitable[Post]]
STILL_RUNNING = Message("That is being analysed already. It takes a minute or so.")


class AnalysisJobs:
    """A review waits in the outbox until its result is shown, so a restart takes it up again."""

    def __init__(self, app: App, coach: Coach) -> None:
        self._app = app
        self._core = app.core
        self._coach = coach
        self._askers: dict[tuple[str, int], Context] = {}
        app.poster.handle(_ANALYSIS, partial(self._run, self._finish_one), Order.LATEST)
        app.poster.handle(_BATCH, partial(self._run, self._finish_batch), Order.LATEST)

    async def start_one(self, analysis: Analysis, ctx: Context) -> None:
        await self._start(_ANALYSIS, analysis.id, ctx)

    async def start_batch(self, batch_id: int, ctx: Context) -> None:
        await self._start(_BATCH, batch_id, ctx)

    def is_running(self, analysis: Analysis) -> bool:
        return self._is_running(_ANALYSIS, analysis.id)

    def is_batch_running(self, batch_id: int) -> bool:
        return self._is_running(_BATCH, batch_id)

    def _is_running(self, kind: str, subject: int) -> bool:
        return (kind, subject) in self._askers or bool(self._core.outbox.waiting(kind, subject))

    async def _start(self, kind: str, subject: int, ctx: Context) -> None:
        if self._is_running(kind, subject):
            raise Refusal(STILL_RUNNING)
        self._askers[kind, subject] = ctx
        try:
            message_id = None
            with suppress(*UNDELIVERED):
                message_id = await ctx.reply(_waiting(kind, subject, 0))
            if ctx.private and isinstance(ctx, InteractionContext):
                message_id = None
            await self._core.outbox.put(kind, subject, ctx.place, message_id=message_id)
        except BaseException:
            del self._askers[kind, subject]
            raise

    async def _run(self, finish: _Finish, item: Outgoing) -> None:
        ctx = self._askers.pop((item.kind, item.subject), None)
        # An interaction's own edits need no access to the channel, but soon expire.
        edits: list[Edit] = [ctx.edit_reply] if isinstance(ctx, InteractionContext) else []
        if message_id := item.details["message_id"]:
            place = ctx.place if ctx else Place(item.server_id, item.channel_id)
            edits.append(self._in_channel(place, message_id))
        waiting = partial(_waiting, item.kind, item.subject)
        with speaking(ctx.private_language) if ctx and ctx.private else nullcontext():
            message = ProgressMessage(edits, waiting, self._core.time.monotonic)
            try:
                post = await finish(item.subject, message.advance)
            except Refusal as refusal:
                post = Post(str(refusal))
            await message.finish(post)

    def _in_channel(self, place: Place, message_id: int) -> Edit:
        async def edit(post: Post) -> None:
            fitting = post if self._app.channels.can_attach(place) else post.without_file()
            await self._app.channels.edit(place.channel_id, message_id, fitting)

        return edit

    async def _finish_one(self, review_id: int, progress: Progress) -> Post:
        if (analysis := await self._coach.analysis(review_id)) is None:
            raise Refusal(NO_ANALYSIS)
        review = await self._coach.review(analysis.to_show(), progress)
        return await summary_post(self._coach, analysis._replace(review=review))

    async def _finish_batch(self, batch_id: int, progress: Progress) -> Post:
        analyses, troubles = await self._coach.batch(batch_id), []

        def advance(files_done: int, done: int, total: int) -> None:
            progress(files_done * total + done, len(analyses) * total)

        for place, analysis in enumerate(analyses):
            try:
                await self._coach.review(analysis.to_show(), partial(advance, place))
            except Refusal as refusal:
                troubles.append(str(refusal))
        return await batch_post(self._coach, batch_id, await self._coach.batch(batch_id), troubles)


def _waiting(kind: str, subject: int, share: float) -> Post:
    """Return the post that shows an analysis under way.

    The button is for when the message can no longer be edited, as after a restart.
    """
    lines = [
        _("Analysing… {progress}", progress=progress_bar(share)),
        small(_("If the bar stops moving, press the button to get the result.")),
    ]
    fetch = Button.of(_("Show the analysis"), kind, None, subject)
    return Post("\n".join(lines), rows=[[fetch]])
