"""Runs reviews in the background, and keeps their messages up to date."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.chat.framework.app import App, Part
from bot.chat.framework.context import Context
from bot.chat.framework.interaction import InteractionContext
from bot.chat.framework.post import UNDELIVERED, Post
from bot.chat.views.review_pages import review_page
from bot.domain.analysis import Analysis
from bot.domain.place import Place
from bot.rules import Refusal

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_EDITS = 5
_Edit = Callable[[Post], Awaitable[object]]


def _progress(share: float) -> Post:
    filled = round(share * 10)
    return Post(f"Analysing… {'▰' * filled}{'▱' * (10 - filled)} {share:.0%}")


class AnalysisJobs(Part):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._running: dict[int, asyncio.Task[None]] = {}

    async def start_one(self, analysis: Analysis, ctx: Context) -> None:
        if analysis.id in self._running:
            raise Refusal("That is being analysed already. It takes a minute or so.")

        async def work() -> None:
            edit: _Edit | None = None
            with suppress(*UNDELIVERED):
                message_id = await ctx.reply(_progress(0))
                if ctx.private and isinstance(ctx, InteractionContext):
                    edit = ctx.edit_reply
                else:
                    await self.service.coach.shown_at(analysis.id, ctx.place.channel_id, message_id)
                    edit = self._editor(ctx.place.channel_id, message_id)
            await self._finish(analysis, edit, ctx.can_attach)

        self._spawn(analysis, work)

    async def start(self) -> None:
        """Starts again what the last run left unfinished."""
        for analysis in await self.service.coach.unfinished():
            if analysis.id not in self._running:
                self._spawn(analysis, partial(self._resume, analysis))

    async def stop(self) -> None:
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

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
        channel_id, message_id = analysis.channel_id, analysis.message_id
        permissions = self.app.permissions_in(Place(analysis.server_id, channel_id))
        edit = self._editor(channel_id, message_id) if message_id else None
        await self._finish(analysis, edit, permissions.attach_files)

    def _editor(self, channel_id: int, message_id: int) -> _Edit:
        return partial(self.app.channels.edit, channel_id, message_id)

    async def _finish(self, analysis: Analysis, edit: _Edit | None, can_attach: bool) -> None:
        now = self.service.time.monotonic
        last_edit = now()
        editing: asyncio.Task[None] | None = None

        async def show(post: Post) -> None:
            if edit:
                with suppress(*UNDELIVERED):
                    await edit(post if can_attach else post.without_file())

        def progress(done: int, total: int) -> None:
            nonlocal last_edit, editing
            if now() - last_edit >= _SECONDS_BETWEEN_EDITS and (not editing or editing.done()):
                last_edit, editing = now(), asyncio.create_task(show(_progress(done / total)))

        try:
            review = await self.service.coach.review(analysis, progress)
            post = await review_page(self.service, analysis._replace(review=review), 0)
        except Refusal as refusal:
            post = Post(str(refusal))
        if editing:
            await editing
        await show(post)
