"""Tournaments that run themselves. They start matches like anyone else, and listen for the end."""

from bot.features.tournaments.service.entries import Entries
from bot.features.tournaments.service.fixtures import Fixtures
from bot.features.tournaments.service.lookup import Lookup
from bot.features.tournaments.service.organising import Organising
from bot.features.tournaments.service.posts import Posts
from bot.features.tournaments.service.results import Results
from bot.features.tournaments.service.scorekeeping import Scorekeeping
from bot.features.tournaments.service.store import EditionStore
from bot.matches.service.events import Events
from bot.matches.service.moderation import Moderation
from bot.matches.service.preferences import StoredSettings
from bot.matches.service.real_boards import RealBoards
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.starting import Starter
from bot.matches.service.store import MatchStore
from bot.runtime.outbox import Outbox
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time, Uptime


class Tournaments:
    def __init__(
        self,
        database: Database,
        matches: MatchStore,
        real_boards: RealBoards,
        starter: Starter,
        moderation: Moderation,
        players: PlayerLocks,
        settings: StoredSettings,
        events: Events,
        scheduler: Scheduler,
        outbox: Outbox,
        uptime: Uptime,
        time: Time,
    ) -> None:
        self.posts = posts = Posts(database, outbox)
        store = EditionStore(database, posts, starter, settings, scheduler, time)
        self.lookup = Lookup(database, store)
        self.organising = Organising(database, store, posts, scheduler, uptime, time)
        self.entries = Entries(database, store, posts, players)
        self.fixtures = Fixtures(database, store, posts, starter, scheduler, uptime)
        self.results = Results(database, store, matches, starter, events)
        self.scorekeeping = Scorekeeping(database, store, matches, real_boards, moderation, players)
