"""Posts each day's puzzle in the channel that a server has chosen."""

import logging
from functools import partial

from bot.backgammon.engine import Unavailable
from bot.chat.framework.app import App
from bot.chat.framework.audience import everyone_reads
from bot.features.training.chat.puzzle_cards import puzzle_card
from bot.features.training.service.puzzles import DAILY_POST, Puzzles
from bot.matches.model.place import Place
from bot.runtime.outbox import Outgoing

log = logging.getLogger(__name__)


class DailyPuzzle:
    def __init__(self, app: App, puzzles: Puzzles) -> None:
        self._app = app
        self._puzzles = puzzles
        app.poster.handle(DAILY_POST, self._post)

    async def _post(self, item: Outgoing) -> None:
        server, channels = self._app.poster.server_of(item), self._app.channels
        if (await self._app.core.settings.config(server.id)).puzzle_channel != item.channel_id:
            return
        try:
            puzzle = await self._puzzles.of_today(server.id, partial(everyone_reads, server), None)
        except Unavailable as error:
            log.warning("Server %s goes without today's puzzle: %s", server.id, error)
            return
        if puzzle.poll.posted_in != item.channel_id:
            can_attach = channels.can_attach(Place(server.id, item.channel_id))
            card = await puzzle_card(puzzle, can_attach=can_attach)
            await channels.send(item.channel_id, card, f"p{puzzle.poll.id:x}-{item.channel_id:x}")
            await self._puzzles.mark_posted(puzzle.poll, item.channel_id)
