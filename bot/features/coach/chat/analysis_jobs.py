"""Runs the reviews that people ask for in the background, and keeps their messages up to date."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.backgammon.rules import Refusal
from bot.chat.framework.app import App, Part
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

log = logging.getLogger(__name__)

STILL_RUNNING = Message("That is being analysed already. It takes a minute or so.")


class AnalysisJobs(Part):
    def __init__(self, app: App, coach: Coach) -> None:
        super().__init__(app)
        self._coach = coach
        self._running: dict[int, asyncio.Task[None]] = {}

    async def start_one(self, analysis: Analysis, ctx: Context) -> None:
        if analysis.id in self._running:
            raise Refusal(STILL_RUNNING)

        async def work() -> None:
            edits: list[Edit] = []
            with suppress(*UNDELIVERED):
                message_id = await ctx.reply(_waiting(analysis, 0))
                # An interaction's own edits need no access to the channel, but soon expire.
                if isinstance(ctx, InteractionContext):
                    edits.append(ctx.edit_reply)
                if not (edits and ctx.private):
                    await self._coach.shown_at(analysis.id, ctx.place.channel_id, message_id)
                    edits.append(self._in_channel(ctx.place, message_id))
            await self._finish(analysis, edits)

        self._spawn(analysis, work)

    async def start(self) -> None:
        """Starts again what the last run left unfinished."""
        for analysis in await self._coach.unfinished():
            if analysis.id not in self._running:
                self._spawn(analysis, partial(self._resume, analysis))

    async def stop(self) -> None:
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    def is_running(self, analysis: Analysis) -> bool:
        return analysis.id in self._running

    def _spawn(self, analysis: Analysis, work: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await work()
            except Exception:
                log.exception("Analysis %s failed", analysis.id)
            finally:
                del self._running[analysis.id]

        self._running[analysis.id] = asyncio.create_task(run())

    async def _resume(self, analysis: Analysis) -> None:
        place, message_id = Place(analysis.server_id, analysis.channel_id), analysis.message_id
        with speaking((await self.core.settings.config(analysis.server_id)).language):
            await self._finish(
                analysis, [self._in_channel(place, message_id)] if message_id else []
            )

    def _in_channel(self, place: Place, message_id: int) -> Edit:
        async def edit(post: Post) -> None:
            fitting = post if self.app.permissions_in(place).attach_files else post.without_file()
            await self.app.channels.edit(place.channel_id, message_id, fitting)

        return edit

    async def _finish(self, analysis: Analysis, edits: list[Edit]) -> None:
        message = ProgressMessage(edits, partial(_waiting, analysis), self.core.time.monotonic)
        try:
            review = await self._coach.review(analysis, message.advance)
            post = await summary_post(self._coach, self.core, analysis._replace(review=review))
        except Refusal as refusal:
            post = Post(str(refusal))
        await message.finish(post)


def _waiting(analysis: Analysis, share: float) -> Post:
    """The button is for when the message can no longer be edited, as after a restart."""
    lines = [
        _("Analysing… {progress}", progress=progress_bar(share)),
        small(_("If this stops moving, the button fetches the result.")),
    ]
    fetch = Button.of(_("Show the analysis"), "analysis", None, analysis.id)
    return Post("\n".join(lines), rows=[[fetch]])
