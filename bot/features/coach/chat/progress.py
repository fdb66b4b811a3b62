"""A message that shows how far some long work has come, and then its result."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from bot.chat.framework.post import UNDELIVERED, Post
from bot.runtime.i18n import format_number

Edit = Callable[[Post], Awaitable[object]]

_SECONDS_BETWEEN_EDITS = 2


def progress_bar(share: float) -> str:
    filled = round(share * 10)
    return f"{'▰' * filled}{'▱' * (10 - filled)} {format_number(share, '.0%')}"


class ProgressMessage:
    """A message that shows how far slow work has got. Its `edits` are tried in turn."""

    def __init__(
        self, edits: Sequence[Edit], waiting: Callable[[float], Post], now: Callable[[], float]
    ) -> None:
        self._edits = edits
        self._waiting = waiting
        self._now = now
        self._edited_at = now()
        self._editing: asyncio.Task[None] | None = None

    def advance(self, done: int, total: int) -> None:
        """Show the progress without waiting for Discord. Skip it if an edit is under way."""
        due = self._now() - self._edited_at >= _SECONDS_BETWEEN_EDITS
        if due and done < total and (not self._editing or self._editing.done()):
            self._edited_at = self._now()
            self._editing = asyncio.create_task(self._show(self._waiting(done / total)))

    async def finish(self, post: Post) -> None:
        if self._editing:
            await self._editing
        await self._show(post)

    async def _show(self, post: Post) -> None:
        for edit in self._edits:
            with suppress(*UNDELIVERED):
                await edit(post)
                return
