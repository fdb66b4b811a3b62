"""Tournaments that run themselves. They start matches like anyone else, and listen for the end."""

from bot.service.background.events import Events
from bot.service.background.jobs import Jobs
from bot.service.background.scheduler import Scheduler
from bot.service.background.uptime import Time, Uptime
from bot.service.matches.moderation import Moderation
from bot.service.matches.seating import PlayerLocks
from bot.service.matches.starting import Starter
from bot.service.matches.store import MatchStore
from bot.service.preferences import Choices
from bot.service.privacy import Privacy
from bot.service.tournaments.entries import Entries
from bot.service.tournaments.fixtures import Fixtures
from bot.service.tournaments.lookup import Lookup
from bot.service.tournaments.organising import Organising
from bot.service.tournaments.outbox import Outbox
from bot.service.tournaments.results import Results
from bot.service.tournaments.store import EditionStore
from bot.storage.database import Database


class Tournaments:
    def __init__(
        self,
        database: Database,
        matches: MatchStore,
        starter: Starter,
        moderation: Moderation,
        players: PlayerLocks,
        privacy: Privacy,
        choices: Choices,
        events: Events,
        scheduler: Scheduler,
        jobs: Jobs,
        uptime: Uptime,
        time: Time,
    ) -> None:
        self.outbox = outbox = Outbox(database, scheduler, jobs, time)
        store = EditionStore(database, outbox, starter, choices, scheduler, time)
        self.lookup = Lookup(database, store)
        self.organising = Organising(database, store, scheduler, uptime, time)
        self.entries = Entries(database, store, outbox, players, privacy)
        self.fixtures = Fixtures(database, store, starter, scheduler, uptime)
        self.results = Results(database, store, matches, starter, moderation, events)
