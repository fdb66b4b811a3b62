"""Drills, the daily puzzle, and votes on a position."""

from bot.backgammon.engine import Engine
from bot.features.coach.service.coach import Coach
from bot.features.privacy.service import Privacy
from bot.features.training.service.choosing import PuzzleChooser
from bot.features.training.service.drills import Drills
from bot.features.training.service.puzzles import Puzzles
from bot.features.training.service.voting import Voting
from bot.features.training.store.personal import TRAINING
from bot.features.training.store.polls import PollRows
from bot.matches.service.preferences import Choices
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.store import MatchStore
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
