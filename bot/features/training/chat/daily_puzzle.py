"""Posts each day's puzzle in the channel that a server has chosen."""

import logging
from functools import partial

import discord

from bot.backgammon.engine import Unavailable
from bot.chat.framework.app import App, Part
from bot.chat.framework.post import UNDELIVERED
from bot.features.training.chat.puzzle_cards import puzzle_card
from bot.features.training.service import Training
from bot.features.training.service.puzzles import DAILY_POST
from bot.matches.model.place import Place
from bot.runtime.i18n import speaking
from bot.runtime.jobs import TryLater

log = logging.getLogger(__name__)


def is_public(server: discord.Guild, place: Place) -> bool:
    """Whether every member can read back what happened there."""
    channel = server.get_channel(place.parent_id or place.channel_id)
    if channel is None or place.private:
        return False
    allowed = channel.permissions_for(server.default_role)
    return allowed.view_channel and allowed.read_message_history


class DailyPuzzle(Part):
    def __init__(self, app: App, training: Training) -> None:
        super().__init__(app)
        self._training = training
        self.core.scheduler.handle(DAILY_POST, self._on_due)

    async def _on_due(self, server_id: int) -> None:
        config = await self.core.settings.config(server_id)
        if config.puzzle_channel is None:
            return
        puzzles = self._training.puzzles
        today, server = (
            await self._training.calendar.today(server_id),
            self.app.client.get_guild(server_id),
        )
        if server and server.unavailable:
            raise TryLater
        try:
            if server:
                with speaking(config.language):
                    await self._post(server, config.puzzle_channel)
        except (discord.Forbidden, discord.NotFound, Unavailable) as error:
            log.warning("Server %s goes without today's puzzle: %s", server_id, error)
        except UNDELIVERED as error:
            log.warning("Could not post the puzzle in %s: %r", config.puzzle_channel, error)
            raise TryLater from error
        await puzzles.post_tomorrow(server_id, today)

    async def _post(self, server: discord.Guild, channel_id: int) -> None:
        puzzles = self._training.puzzles
        puzzle = await puzzles.of_today(server.id, partial(is_public, server), None)
        if puzzle.poll.posted_in == channel_id:
            return
        can_attach = self.app.permissions_in(Place(server.id, channel_id)).attach_files
        card = await puzzle_card(puzzle, can_attach=can_attach)
        await self.app.channels.send(channel_id, card, f"p{puzzle.poll.id:x}-{channel_id:x}")
        await puzzles.mark_posted(puzzle.poll, channel_id)
