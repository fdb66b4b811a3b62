"""Creating, starting, putting back and cancelling a tournament."""

import asyncio
import random
from contextlib import suppress
from dataclasses import replace

from bot.backgammon.rules import Refusal
from bot.features.tournaments.model import divisions, progress
from bot.features.tournaments.model.edition import SHORT_WAIT, Edition, Stage, TournamentSetup
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.model.state import (
    FEWEST_PLAYERS,
    MOST_DIVISIONS,
    MOST_LIVES,
    MOST_ROUNDS,
    System,
    Tournament,
)
from bot.features.tournaments.service.posts import Posts
from bot.features.tournaments.service.store import (
    START,
    EditionStore,
    NoSuchTournament,
    require_live,
)
from bot.features.tournaments.store import editions
from bot.matches.model.access import Actor
from bot.matches.model.conditions import DAY, MINUTE
from bot.matches.model.place import Place
from bot.matches.model.ratings import Rating
from bot.runtime.i18n import Message
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time, Uptime
from bot.runtime.values.names import fold

LONGEST_NAME = 32
_LONGEST_ROUND = 30 * DAY
_MOST_EACH, _MOST_IN_A_SERVER = 3, 25
_TOO_LATE = 30 * MINUTE
"""After its time. An evening's players will have gone, and would all lose by walkover."""


class Organising:
    def __init__(
        self,
        database: Database,
        store: EditionStore,
        posts: Posts,
        scheduler: Scheduler,
        uptime: Uptime,
        time: Time,
    ) -> None:
        self._database = database
        self._store = store
        self._posts = posts
        self._scheduler = scheduler
        self._uptime = uptime
        self._time = time
        self._creating = asyncio.Lock()
        scheduler.handle(START, self._on_start_time)

    async def create(
        self, place: Place, setup: TournamentSetup, by: Actor, event_id: int
    ) -> Edition:
        _check(setup)
        setup = setup._replace(conditions=replace(setup.conditions, refereed=True))
        edition = Edition(0, place, event_id, 1, by.player.id, setup, starts_at=setup.first_start)
        async with self._creating:
            held = await editions.listings(self._database, place.server_id)
            live = [each for each in held if each.stage.is_live]
            if any(fold(each.name) == fold(setup.name) for each in live):
                raise Refusal(
                    Message(
                        "A tournament with that name is still open or running. Choose another name."
                    )
                )
            own = sum(each.creator_id == by.player.id for each in live)
            if len(live) >= _MOST_IN_A_SERVER or (own >= _MOST_EACH and not by.is_moderator):
                raise Refusal(Message("Too many tournaments are open. Finish or cancel one first."))
            async with self._database.transaction() as tx:
                edition = replace(edition, id=await editions.add(tx, edition))
                await self._scheduler.set(tx, START, edition.id, edition.starts_at)
                self._posts.redraw(tx, edition, event_id)
        return edition

    async def start(self, edition_id: int, by: Actor) -> None:
        async with self._store.locked(edition_id) as edition:
            by.require_organiser(edition.creator_id)
            require_live(edition)
            if edition.has_begun:
                raise Refusal(Message("That tournament has already begun."))
            if len(edition.entrants) < FEWEST_PLAYERS:
                raise Refusal(Message("A tournament needs at least two players."))
            await self._begin(edition)

    async def _on_start_time(self, edition_id: int) -> None:
        with suppress(NoSuchTournament):
            async with self._store.locked(edition_id) as edition:
                if edition.stage is not Stage.OPEN or edition.starts_at is None:
                    return
                late = self._time.wall() - edition.starts_at
                if late < 0:
                    return
                if len(edition.entrants) < FEWEST_PLAYERS:
                    await self._put_off(edition, NoticeKind.TOO_FEW)
                elif late > _TOO_LATE and edition.setup.round_time is None:
                    await self._put_off(edition, NoticeKind.MISSED_START)
                else:
                    await self._begin(edition)

    async def _put_off(self, edition: Edition, why: NoticeKind) -> None:
        later = replace(edition, starts_at=await self._store.next_start(edition))
        # An event that nobody joins any more does not go on saying so every week.
        is_news = edition.entrants or not edition.setup.repeat
        await self._store.save(edition, later, *([Notice(why)] if is_news else []))

    async def _begin(self, old: Edition) -> None:
        setup, order = old.setup, random.SystemRandom().sample(old.entrants, len(old.entrants))
        if setup.seeded or setup.divisions > 1:
            ratings = await editions.ratings(self._database, old)
            order.sort(key=lambda player: -ratings.get(player.id, Rating().value))
        unplayed = Tournament(setup.system, len(order), setup.lives, setup.rounds)
        if setup.divisions > 1:
            by_id = {player.id: player for player in order}
            split = divisions.split(list(by_id), setup.divisions, await self._earned(old))
            order = [by_id[player_id] for division in split for player_id in division]
            unplayed = replace(unplayed, divisions=tuple(map(len, split)) if split[1:] else ())
        new = replace(old, entrants=tuple(order), tournament=progress.advance(unplayed))
        await self._store.save(old, new, Notice(NoticeKind.STARTED))

    async def _earned(self, edition: Edition) -> dict[int, divisions.Earned]:
        """Return, by player ID, the divisions that were earned in the last season."""
        if not (earlier := await editions.finished_in_series(self._database, edition)):
            return {}
        last = await self._store.find(earlier[-1])
        earned = divisions.earned(last.tournament) if last.tournament.divisions else {}
        return {last.entrants[seed].id: place for seed, place in earned.items()}

    async def cancel(self, edition_id: int, by: Actor | None) -> None:
        """Matches in play go on, or cancelling would be a way out of losing one."""
        async with self._store.locked(edition_id) as old:
            if by:
                by.require_organiser(old.creator_id)
                require_live(old)
            if old.stage.is_live:
                notice = Notice(NoticeKind.CANCELLED, by_id=by.player.id if by else None)
                await self._store.save(old, replace(old, stage=Stage.CANCELLED), notice)

    async def extend(
        self, edition_id: int, seconds: float, by: Actor, fixture_id: int | None
    ) -> int:
        """Puts back the start, or the deadline of one match or of all that have yet to begin.

        Returns how many matches that was.
        """
        async with self._store.locked(edition_id) as old:
            by.require_organiser(old.creator_id)
            require_live(old)
            if not old.has_begun and old.starts_at is not None:
                await self._store.save(old, replace(old, starts_at=old.starts_at + seconds))
                return 0
            chosen = [f for f in old.waiting if fixture_id in (None, f.id) and f.due_at is not None]
            others = [
                f for f in chosen if all(player.id != by.player.id for player in old.players(f))
            ]
            if not chosen:
                raise Refusal(Message("There is no deadline to extend at the moment."))
            if not others:
                raise Refusal(OWN_MATCH)
            now, unix = self._uptime.now(old.place.server_id), self._time.wall()
            later = [f.due_in(max(0, (f.due_at or 0) - now) + seconds, now, unix) for f in others]
            news = [Notice(NoticeKind.EXTENDED, fixture.id) for fixture in later]
            await self._store.save(old, old.with_fixtures(*later), *news)
            return len(later)


OWN_MATCH = Message("That is your own match, so you must ask another moderator.")


def _check(setup: TournamentSetup) -> None:
    if not 1 <= len(setup.name) <= LONGEST_NAME:
        raise Refusal(Message("Give it a name of up to {most} characters.", most=LONGEST_NAME))
    if not 1 <= setup.lives <= (MOST_LIVES if setup.system is System.KNOCKOUT else 1):
        raise Refusal(
            Message("Only a knockout can have `lives`, from 1 to {most}.", most=MOST_LIVES)
        )
    if setup.rounds is not None and not (
        setup.system is System.SWISS and 1 <= setup.rounds <= MOST_ROUNDS
    ):
        raise Refusal(
            Message("Only a Swiss can have `rounds`, from 1 to {most}.", most=MOST_ROUNDS)
        )
    if not 1 <= setup.divisions <= (MOST_DIVISIONS if setup.system is System.LEAGUE else 1):
        raise Refusal(
            Message("Only a league can have `divisions`, up to {most}.", most=MOST_DIVISIONS)
        )
    if setup.round_time is not None and not SHORT_WAIT <= setup.round_time <= _LONGEST_ROUND:
        raise Refusal(Message("`round_time` must be between 10 minutes and 30 days."))
    if setup.repeat and setup.first_start is None:
        raise Refusal(Message("A tournament that repeats needs a start time. Give it as `starts`."))
