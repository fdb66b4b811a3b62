"""Drills, the daily puzzle, and votes on a position."""

from bot.backgammon.engine import Engine
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.private_record import PrivateRecord
from bot.features.training.service.calendar import PuzzleCalendar
from bot.features.training.service.choosing import PuzzleChooser
from bot.features.training.service.course import Course
from bot.features.training.service.drills import Drills, OwnReview
from bot.features.training.service.open_questions import OpenQuestions
from bot.features.training.service.puzzles import Puzzles
from bot.features.training.service.voting import Voting
from bot.features.training.store.course import COURSE
from bot.features.training.store.personal import TRAINING
from bot.features.training.store.polls import PollRows
from bot.matches.service.preferences import StoredSettings
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.store import MatchStore
from bot.runtime.outbox import Outbox
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time


class Training:
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        players: PlayerLocks,
        coach: Coach,
        record: PrivateRecord,
        own_review: OwnReview,
        engine: Engine,
        settings: StoredSettings,
        calendar: PuzzleCalendar,
        scheduler: Scheduler,
        outbox: Outbox,
        time: Time,
    ) -> None:
        polls = PollRows(database)
        chooser = PuzzleChooser(polls, store, coach, engine)
        self.drills = Drills(database, coach, record, own_review, engine, players, time)
        self.puzzles = Puzzles(database, chooser, calendar, settings, scheduler, outbox)
        self.voting = Voting(polls, calendar, coach, engine)
        self.calendar = calendar
        self.course = Course(database)
        self.questions = OpenQuestions(database, time)
        self.personal_data = [TRAINING, COURSE, self.questions.personal_data]
