"""Drills, the daily puzzle, and votes on a position."""

from bot.engine import Engine
from bot.service.background.scheduler import Scheduler
from bot.service.background.uptime import Time
from bot.service.coach import Coach
from bot.service.matches.seating import PlayerLocks
from bot.service.matches.store import MatchStore
from bot.service.preferences import Choices
from bot.service.privacy import Privacy
from bot.service.training.choosing import PuzzleChooser
from bot.service.training.drills import Drills
from bot.service.training.puzzles import Puzzles
from bot.service.training.voting import Voting
from bot.storage.database import Database
from bot.storage.training.personal import TRAINING
from bot.storage.training.polls import PollRows


class Training:
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        players: PlayerLocks,
        coach: Coach,
        engine: Engine,
        choices: Choices,
        privacy: Privacy,
        scheduler: Scheduler,
        time: Time,
    ) -> None:
        polls = PollRows(database)
        chooser = PuzzleChooser(polls, store, coach, engine)
        self.drills = Drills(database, coach, engine, players, time)
        self.puzzles = Puzzles(database, chooser, choices, scheduler, time)
        self.voting = Voting(polls, self.puzzles, coach, engine)
        coach.guards.append(self.puzzles.keep_secret)
        choices.on_config.append(self.puzzles.post_at_once)
        privacy.stored.append(TRAINING)
