"""Each server's puzzle of the day: choosing it, posting it, and its streaks."""

from typing import NamedTuple

from bot.features.training.model.poll import POSTED_AT, Poll, Streak, Votes, moment_of
from bot.features.training.service.calendar import PuzzleCalendar
from bot.features.training.service.choosing import IsPublic, PuzzleChooser
from bot.features.training.store.polls import PollRows
from bot.matches.model.place import Place
from bot.matches.model.preferences import Config
from bot.matches.model.seats import Player
from bot.matches.service.preferences import StoredSettings
from bot.runtime.locks import KeyedLock
from bot.runtime.outbox import Outbox
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database

DAILY_POST = "puzzle"
"""The kind of a deadline and of an item in the outbox, whose subject is a server."""


class DaysPuzzle(NamedTuple):
    poll: Poll
    closes_at: float
    previous: Poll | None
    previous_votes: list[Votes]


class Puzzles:
    def __init__(
        self,
        database: Database,
        chooser: PuzzleChooser,
        calendar: PuzzleCalendar,
        settings: StoredSettings,
        scheduler: Scheduler,
        outbox: Outbox,
    ) -> None:
        self._database = database
        self._rows = PollRows(database)
        self._chooser = chooser
        self._calendar = calendar
        self._settings = settings
        self._scheduler = scheduler
        self._outbox = outbox
        self._choosing = KeyedLock[int]()
        scheduler.handle(DAILY_POST, self._on_due)

    async def of_today(
        self, server_id: int, is_public: IsPublic, user_id: int | None
    ) -> DaysPuzzle:
        """Return today's puzzle, which is chosen when it is first asked for."""
        async with self._choosing(server_id):
            day, poll = await self._calendar.today_and_puzzle(server_id)
            if poll is None:
                match, best, starter = await self._chooser.choose(
                    server_id, day, is_public, user_id
                )
                poll = await self._rows.add_puzzle(server_id, day, match, best, starter=starter)
        closes_at = moment_of(day + 1, (await self._settings.config(server_id)).time_zone)
        previous = await self._rows.latest_puzzle(server_id, before=day)
        votes = await self._rows.votes(previous.id) if previous else []
        return DaysPuzzle(poll, closes_at, previous, votes)

    async def streaks(self, server_id: int, reader_id: int) -> list[tuple[Player, Streak]]:
        """Return the streaks, the longest running first.

        Today's answer counts only for the reader, or the table would tell who got it right.
        """
        today, streaks = await self._calendar.today(server_id), []
        stored = await self._rows.streaks(server_id)
        earlier = await self._rows.streaks_before(server_id, today)
        for player, streak in stored:
            is_secret = streak.last_day >= today and player.id != reader_id
            if shown := earlier.get(player.id) if is_secret else streak:
                streaks.append((player, shown._replace(days=shown.on(today))))
        return sorted(
            streaks, key=lambda r: (-r[1].days, -r[1].longest, -r[1].solved, r[1].answered)
        )

    async def post_at_once(self, server_id: int, config: Config) -> None:
        """Have today's puzzle posted, and then each day's. A channel gets none twice."""
        today, due_at = await self._calendar.today(server_id), None
        async with self._database.transaction() as tx:
            if config.puzzle_channel:
                self._outbox.add(tx, DAILY_POST, server_id, Place(server_id, config.puzzle_channel))
                due_at = moment_of(today + 1, config.time_zone, POSTED_AT)
            await self._scheduler.set(tx, DAILY_POST, server_id, due_at)

    async def mark_posted(self, poll: Poll, channel_id: int) -> None:
        await self._rows.mark_posted(poll.id, channel_id)

    async def _on_due(self, server_id: int) -> None:
        await self.post_at_once(server_id, await self._settings.config(server_id))
