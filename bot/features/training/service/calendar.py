"""Knows which day it is on each server, and keeps that day's puzzle from being explained."""

from bot.backgammon.rules import Match
from bot.features.coach.model.secrets import KeptSecret
from bot.features.training.model.poll import Poll, day_at
from bot.features.training.store.polls import PollRows
from bot.matches.service.preferences import StoredSettings
from bot.runtime.i18n import Message
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time


class PuzzleCalendar:
    def __init__(self, database: Database, settings: StoredSettings, time: Time) -> None:
        self._rows = PollRows(database)
        self._settings = settings
        self._time = time

    async def today(self, server_id: int) -> int:
        """Return the server's puzzle day.

        It never goes back, or a change of time zone would reopen a puzzle already explained.
        """
        return (await self.today_and_puzzle(server_id))[0]

    async def today_and_puzzle(self, server_id: int) -> tuple[int, Poll | None]:
        day = day_at(self._time.wall(), (await self._settings.config(server_id)).time_zone)
        latest = await self._rows.latest_puzzle(server_id)
        if latest and latest.day and latest.day >= day:
            return latest.day, latest
        return day, None

    async def keep_secret(self, server_id: int, match: Match, user_id: int | None) -> None:
        """Refuse today's board to those who have not answered, with any roll, cube or score."""
        _, puzzle = await self.today_and_puzzle(server_id)
        if puzzle is None or match.game.position != puzzle.match.game.position:
            return
        if user_id is None or await self._rows.vote_of(puzzle.id, user_id) is None:
            raise KeptSecret(
                Message(
                    "That board is today's puzzle, so I explain it only to those who answer it."
                )
            )
