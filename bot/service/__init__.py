"""The use cases. Discord, the terminal, the clock and the computer all reach a match here."""

from pathlib import Path

from bot import dice as real_dice
from bot.dice import DiceSource
from bot.engine import Engine
from bot.service.background.events import Events
from bot.service.background.jobs import Jobs
from bot.service.background.scheduler import CallLater, Scheduler
from bot.service.background.uptime import Time, Uptime
from bot.service.coach import Coach
from bot.service.learning import Learning
from bot.service.matches.agreements import Agreements
from bot.service.matches.autoplay import AutoPlay
from bot.service.matches.boards import Boards
from bot.service.matches.challenges import Challenges
from bot.service.matches.computer import ComputerPlayer
from bot.service.matches.deadlines import Deadlines
from bot.service.matches.moderation import Moderation
from bot.service.matches.outages import AfterOutages
from bot.service.matches.play import Turns
from bot.service.matches.rerating import Rerating
from bot.service.matches.seating import PlayerLocks
from bot.service.matches.starting import Starter
from bot.service.matches.store import KEPT_IN_MEMORY, MatchStore
from bot.service.matches.stranded import Stranded
from bot.service.matches.taps import Taps
from bot.service.preferences import Choices
from bot.service.privacy import Privacy
from bot.service.rated_matches import RatedMatches
from bot.service.records import Records
from bot.service.reports import Reports
from bot.service.tournaments import Tournaments
from bot.service.training import Training
from bot.service.unasked_reviews import UnaskedReviews
from bot.service.upkeep import Upkeep
from bot.storage import careers, player_records, reports
from bot.storage.database import Database

_TIME_TO_FINISH = 5


class Service:
    def __init__(
        self,
        database_path: Path,
        engine: Engine,
        time: Time,
        dice: DiceSource = real_dice,
        kept_in_memory: int = KEPT_IN_MEMORY,
    ) -> None:
        self.database = database = Database(database_path)
        self.engine = engine
        self.time = time
        self.uptime = uptime = Uptime(database, time)
        self.jobs = jobs = Jobs(time.monotonic)
        self.scheduler = scheduler = Scheduler(database, time, uptime, jobs)
        self.events = events = Events(database, jobs)
        self.choices = choices = Choices(database)

        self.matches = store = MatchStore(database, time, events, scheduler, kept_in_memory)
        self.player_locks = players = PlayerLocks()
        autoplay = AutoPlay(dice, choices)
        self.taps = taps = Taps(database, store, uptime)
        self.deadlines = deadlines = Deadlines(store, autoplay, taps, uptime, scheduler, jobs)
        AfterOutages(store, uptime, jobs)
        self.starter = Starter(database, store, autoplay, dice, uptime, players)
        self.challenges = Challenges(database, store, self.starter, uptime, players)
        self.turns = Turns(store, autoplay, deadlines, taps, uptime)
        self.agreements = Agreements(store, self.challenges, self.turns, uptime)
        self.moderation = Moderation(store, self.challenges, self.agreements, autoplay)
        self.computer = ComputerPlayer(store, autoplay, engine, events, uptime)
        self.boards = Boards(database, store, events, uptime, self.scheduler)

        self.privacy = Privacy(database, store, self.moderation, players, choices)
        self.learning = Learning(database, self.privacy)
        self.upkeep = Upkeep(database, time, scheduler, jobs, self.privacy)
        self.stranded = Stranded(
            database, store, self.moderation, deadlines, self.boards, uptime, scheduler
        )
        self.rated_matches = RatedMatches(database)
        self.privacy.after_erasing.append(Rerating(database, store, events).note_erasure)
        self.records = Records(database, time)
        self.reports = Reports(database, store, players, scheduler, time)
        self.privacy.stored += [careers.PERSONAL, player_records.ROLL_COUNTS, reports.PERSONAL]
        self.tournaments = Tournaments(
            database,
            store,
            self.starter,
            self.moderation,
            players,
            self.privacy,
            choices,
            events,
            scheduler,
            jobs,
            uptime,
            time,
        )
        self.coach = Coach(database, store, engine)
        self.unasked_reviews = UnaskedReviews(database, store, self.coach, engine, events, choices)
        self.training = Training(
            database, store, players, self.coach, engine, choices, self.privacy, scheduler, time
        )

    async def open(self) -> None:
        await self.database.open()
        await self.uptime.load()

    async def start(self, call_later: CallLater) -> None:
        """Lets the clocks run, and takes up what the last run left unfinished."""
        await self.events.catch_up()
        await self.scheduler.start(call_later)

    async def close(self) -> None:
        await self.scheduler.stop()
        await self.jobs.close(_TIME_TO_FINISH)
        await self.engine.close()
        await self.database.close()
