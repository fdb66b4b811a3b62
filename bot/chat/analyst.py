"""Runs reviews in the background, and keeps their messages up to date."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from bot.chat.ask import Ask, InteractionAsk
from bot.chat.post import UNDELIVERED, Post
from bot.chat.review_pages import review_page
from bot.rules import Refusal
from bot.storage.reviews import Analysis
from bot.storage.table import Place

if TYPE_CHECKING:
    from bot.chat.client import BackgammonBot

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_EDITS = 5
_Edit = Callable[[Post], Awaitable[object]]


def _progress(share: float) -> Post:
    filled = round(share * 10)
    return Post(f"Analysing… {'▰' * filled}{'▱' * (10 - filled)} {share:.0%}")


class Analyst:
    def __init__(self, bot: "BackgammonBot") -> None:
        self._bot = bot
        self._service = bot.service
        self._running: dict[int, asyncio.Task[None]] = {}

    async def start(self, analysis: Analysis, ask: Ask, *, private: bool) -> None:
        if analysis.id in self._running:
            raise Refusal("That is being analysed already. It takes a minute or so.")

        async def work() -> None:
            edit: _Edit | None = None
            with suppress(*UNDELIVERED):
                message_id = await ask.reply(_progress(0), private=private)
                if private and isinstance(ask, InteractionAsk):
                    edit = ask.edit_reply
                else:
                    await self._service.reviews.shown_at(
                        analysis.id, ask.place.channel_id, message_id
                    )
                    edit = self._editor(ask.place.channel_id, message_id)
            await self._finish(analysis, edit, ask.can_attach)

        self._spawn(analysis, work)

    async def resume(self) -> None:
        """Starts again what the last run left unfinished."""
        for analysis in await self._service.reviews.unfinished():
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
        permissions = self._bot.permissions_in(Place(analysis.server_id, channel_id))
        edit = self._editor(channel_id, message_id) if message_id else None
        await self._finish(analysis, edit, permissions.attach_files)

    def _editor(self, channel_id: int, message_id: int) -> _Edit:
        message = self._bot.get_partial_messageable(channel_id).get_partial_message(message_id)
        return lambda post: message.edit(**post.to_edit())

    async def _finish(self, analysis: Analysis, edit: _Edit | None, can_attach: bool) -> None:
        wall = self._service.clock.wall
        last_edit = wall()
        editing: asyncio.Task[None] | None = None

        async def show(post: Post) -> None:
            if edit:
                with suppress(*UNDELIVERED):
                    await edit(post if can_attach else post.without_file())

        def progress(done: int, total: int) -> None:
            nonlocal last_edit, editing
            if wall() - last_edit >= _SECONDS_BETWEEN_EDITS and (not editing or editing.done()):
                last_edit, editing = wall(), asyncio.create_task(show(_progress(done / total)))

        try:
            review = await self._service.coach.review(analysis, progress)
            post = await review_page(self._service, analysis._replace(review=review), 0)
        except Refusal as refusal:
            post = Post(str(refusal))
        if editing:
            await editing
        await show(post)
