"""Builds every feature's service on a match core. It needs no Discord."""

from bot.features.club.service.guests import Guests
from bot.features.club.service.history import History
from bot.features.club.service.imports import Imports
from bot.features.club.service.matchmaking import Matchmaking
from bot.features.club.service.rated_matches import RatedMatches
from bot.features.club.service.reports import Reports
from bot.features.club.store import reports, roster
from bot.features.coach.service.automatic_reviews import AutomaticReviews
from bot.features.coach.service.coach import Coach
from bot.features.coach.service.grades import Grades
from bot.features.coach.service.private_record import PrivateRecord
from bot.features.coach.store.personal import REVIEWS
from bot.features.groups.service.groups import Groups
from bot.features.privacy.service import Privacy
from bot.features.records.service.records import Records
from bot.features.records.store.player_records import ROLL_COUNTS
from bot.features.tournaments.service import Tournaments
from bot.features.training.service import Training
from bot.features.training.service.calendar import PuzzleCalendar
from bot.matches.core import Core
from bot.matches.store import starting_ratings


class Features:
    """Only the entry points and the tests hold this. A feature is handed just what it uses."""

    def __init__(self, core: Core) -> None:
        self.core = core
        database, matches, engine, time = core.database, core.matches, core.engine, core.time
        players, settings, scheduler = core.player_locks, core.settings, core.scheduler

        self.records = Records(database, time)
        self.rated_matches = RatedMatches(database, core.moderation)
        self.matchmaking = Matchmaking(database, core.challenges, time)
        self.tournaments = Tournaments(
            database,
            matches,
            core.real_boards,
            core.starter,
            core.moderation,
            players,
            settings,
            core.events,
            scheduler,
            core.outbox,
            core.uptime,
            time,
        )

        self.groups = Groups(core)
        self.reports = Reports(
            database, matches, core.real_boards, self.tournaments, players, scheduler, time
        )

        history = History(database, core.outbox, core.rerating)
        self.imports = Imports(database, history, players, settings, time)

        calendar = PuzzleCalendar(database, settings, time)
        self.coach = Coach(database, matches, core.reading, engine, settings, calendar.keep_secret)
        self.private_record = PrivateRecord(database, self.coach, players, time)
        self.grades = Grades(database, self.coach, engine, settings)
        self.automatic_reviews = AutomaticReviews(
            database, matches, self.coach, engine, core.events, core.outbox, settings
        )
        self.training = Training(
            database,
            matches,
            players,
            self.coach,
            self.private_record,
            self.groups.own_reviews.with_games,
            engine,
            settings,
            calendar,
            scheduler,
            core.outbox,
            time,
        )

        personal_data = [
            *core.personal_data,
            REVIEWS,
            ROLL_COUNTS,
            reports.PERSONAL,
            roster.PERSONAL,
            starting_ratings.PERSONAL,
            self.imports.personal_data,
            self.tournaments.entries.personal_data,
            *self.training.personal_data,
            *self.groups.personal_data,
        ]
        self.privacy = Privacy(database, matches, core.moderation, players, personal_data)
        self.guests = Guests(
            database,
            history,
            self.imports,
            self.tournaments.entries,
            self.privacy,
            core.rerating,
            players,
        )
