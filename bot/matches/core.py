"""Builds the match core. Discord, the terminal and every feature reach a match through it."""

from functools import partial
from pathlib import Path

from bot.backgammon import dice as real_dice
from bot.backgammon.dice import DiceSource
from bot.backgammon.engine import Engine
from bot.matches.service.agreements import Agreements
from bot.matches.service.autoplay import AutoPlay
from bot.matches.service.boards import Boards
from bot.matches.service.challenges import Challenges
from bot.matches.service.chouette import ChouetteTurns
from bot.matches.service.computer import ComputerPlayer
from bot.matches.service.deadlines import DIRECT, Connection, Deadlines
from bot.matches.service.events import Events
from bot.matches.service.holidays import Holidays
from bot.matches.service.moderation import Moderation
from bot.matches.service.newcomers import Newcomers
from bot.matches.service.outages import call_players_back
from bot.matches.service.own_matches import OwnMatches
from bot.matches.service.play import Turns
from bot.matches.service.preferences import StoredSettings
from bot.matches.service.reading import Reading
from bot.matches.service.real_boards import RealBoards
from bot.matches.service.rerating import Rerating
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.starting import Starter
from bot.matches.service.store import DEADLINE, KEPT_IN_MEMORY, MatchStore
from bot.matches.service.stranded import Stranded
from bot.matches.service.taps import Taps
from bot.matches.store import careers, holidays, personal
from bot.runtime.alarm import Alarm, CallLater
from bot.runtime.jobs import Jobs
from bot.runtime.outbox import Outbox
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database
from bot.runtime.upkeep import Upkeep
from bot.runtime.uptime import Time, Uptime

_TIME_TO_FINISH = 5


class Core:
    def __init__(
        self,
        database_path: Path,
        engine: Engine,
        time: Time,
        dice: DiceSource = real_dice,
        kept_in_memory: int = KEPT_IN_MEMORY,
    ) -> None:
        self.engine = engine
        self.time = time
        self.uptime = uptime = Uptime(time)
        self.alarm = alarm = Alarm(time, uptime)
        self.database = database = Database(database_path, alarm.storage_failed)
        self.jobs = jobs = Jobs(time.monotonic, alarm.ring_within)
        self.scheduler = scheduler = Scheduler(database, time, uptime, jobs, alarm)
        self.outbox = outbox = Outbox(database, jobs, time)
        self.events = events = Events(outbox)
        self.settings = settings = StoredSettings(database)

        self.matches = store = MatchStore(database, time, events, scheduler, kept_in_memory)
        self.reading = Reading(database, store)
        self.player_locks = players = PlayerLocks()
        self.autoplay = autoplay = AutoPlay(dice, settings)
        self.chouettes = chouettes = ChouetteTurns(store, autoplay)
        self.taps = taps = Taps(store, uptime)
        self.deadlines = deadlines = Deadlines(store, autoplay, taps, uptime, scheduler, chouettes)
        self.holidays = Holidays(database, store, players, scheduler, uptime, time)
        self.own_matches = OwnMatches(database, uptime)
        self.starter = Starter(database, store, autoplay, dice, uptime, players, self.holidays)
        self.challenges = Challenges(database, store, self.starter, uptime, players)
        self.turns = Turns(store, autoplay, deadlines, self.holidays, chouettes, uptime)
        self.agreements = Agreements(store, self.challenges, self.turns, autoplay, uptime)
        self.real_boards = RealBoards(database, store, events, time)
        self.moderation = Moderation(
            store,
            self.reading,
            self.challenges,
            self.agreements,
            autoplay,
            self.real_boards,
            chouettes,
            uptime,
        )
        self.computer = ComputerPlayer(store, autoplay, engine, events, uptime, chouettes)
        self.boards = Boards(database, store, events, uptime, scheduler, outbox)

        self.newcomers = Newcomers(database)
        self.upkeep = Upkeep(database, time, scheduler, jobs)
        self.stranded = Stranded(
            database, store, self.moderation, deadlines, self.boards, uptime, scheduler, outbox
        )
        self.rerating = Rerating(database, store, events)
        self.personal_data = [
            personal.MATCHES._replace(forget=self._forget),
            careers.PERSONAL,
            holidays.PERSONAL,
        ]

    def _forget(self, player_id: int) -> None:
        self.settings.forget_player(player_id)
        self.matches.forget_player(player_id)
        self.matches.forget_ended()  # they may have closed one as a moderator
        self.rerating.note_erasure(player_id)
        self.upkeep.after_erasure()

    async def open(self) -> None:
        await self.database.open()
        await self.uptime.load(self.database)

    async def start(self, call_later: CallLater, connection: Connection = DIRECT) -> None:
        """Lets the clocks run, and takes up what the last run left unfinished."""
        self.scheduler.handle(DEADLINE, partial(self.deadlines.on_deadline, connection))
        after_breaks = partial(call_players_back, self.matches, self.uptime)
        await self.scheduler.start(call_later, after_breaks, connection.caught_up)
        await self.outbox.load()

    async def close(self) -> None:
        await self.scheduler.stop()
        await self.jobs.close(_TIME_TO_FINISH)
        await self.engine.close()
        await self.database.close()
