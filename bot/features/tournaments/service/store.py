"""Changes one tournament at a time, and stores with each change all that follows from it."""

from collections.abc import AsyncIterator, Collection, Iterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from zoneinfo import ZoneInfo

from cachetools import LRUCache

from bot.backgammon.rules import Refusal
from bot.features.tournaments.model.edition import Edition, Fixture, Stage
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.model.progress import without_opponent
from bot.features.tournaments.model.standings import champion
from bot.features.tournaments.model.state import Decision, Pairing
from bot.features.tournaments.model.times import next_edition
from bot.features.tournaments.service.posts import Posts
from bot.features.tournaments.store import editions, pairings
from bot.features.tournaments.store.pairings import Rounds
from bot.matches.service.preferences import StoredSettings
from bot.matches.service.starting import Starter
from bot.runtime.i18n import Message
from bot.runtime.locks import KeyedLock
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database, Transaction
from bot.runtime.uptime import Time

START, READY, SHOWN_DUE = "tournament start", "tournament ready", "tournament shown due"
"""The scheduler's kinds: one for an edition, and two for a fixture."""
_PAIRINGS_KEPT = 40_000
"""In memory. The largest league has 8,128."""


class NoSuchTournament(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("I cannot find that tournament."))


def require_live(edition: Edition) -> None:
    if not edition.stage.is_live:
        raise Refusal(Message("That tournament is over."))


class EditionStore:
    def __init__(
        self,
        database: Database,
        posts: Posts,
        starter: Starter,
        settings: StoredSettings,
        scheduler: Scheduler,
        time: Time,
    ) -> None:
        self._database = database
        self._posts = posts
        self._starter = starter
        self._settings = settings
        self._scheduler = scheduler
        self._time = time
        self._locks = KeyedLock[int]()
        self._earlier: LRUCache[int, Rounds] = LRUCache(_PAIRINGS_KEPT, _size)
        """The rounds before an edition's latest, which seldom change."""

    @asynccontextmanager
    async def locked(self, edition_id: int) -> AsyncIterator[Edition]:
        """Taken before any player's lock or match's. Never wait for Discord inside."""
        async with self._locks(edition_id):
            known = self._earlier.get(edition_id, Rounds())
            if (edition := await editions.load(self._database, edition_id, known)) is None:
                raise NoSuchTournament
            if len(known.tables) < (latest := len(edition.tournament.rounds) - 1):
                loaded = Rounds(edition.tournament.rounds, edition.fixtures)
                self._earlier[edition_id] = loaded.before(latest)
            yield edition

    async def find(self, edition_id: int) -> Edition:
        async with self.locked(edition_id) as edition:
            return edition

    async def next_start(self, edition: Edition) -> float | None:
        setup = edition.setup
        if setup.repeat is None or setup.first_start is None:
            return None
        zone = ZoneInfo((await self._settings.config(edition.place.server_id)).time_zone)
        # One that was started early has still used up its date.
        after = max(self._time.wall(), edition.starts_at or 0)
        return next_edition(setup.first_start, setup.repeat, after, zone)

    async def save(self, old: Edition, new: Edition, *news: Notice) -> None:
        async with self._database.transaction() as tx:
            await self.write(tx, old, new, news)

    async def write(
        self, tx: Transaction, old: Edition, new: Edition, news: Sequence[Notice] = ()
    ) -> None:
        news = [*news, *_for_threads(old, new, news), *await self._write_pairings(tx, old, new)]
        if new.has_begun and new.stage is not Stage.CANCELLED:
            stage = Stage.FINISHED if new.tournament.is_over else Stage.RUNNING
            new = replace(new, stage=stage, champion=champion(new.tournament))
        if not new.looks_like(old):
            self._posts.redraw(tx, new)
        if old.champion not in (None, new.champion):
            news.append(Notice(NoticeKind.UNCROWNED, other=old.champion))
        if new.stage is Stage.FINISHED and (old.stage, old.champion) != (new.stage, new.champion):
            news.append(Notice(NoticeKind.CHAMPION, player=new.champion, other=old.champion))
            await self._open_next(tx, new)
        await editions.update(tx, old, new)
        for notice in news:
            self._posts.announce(tx, new, notice._replace(created_at=self._time.wall()))
        if _start_of(old) != _start_of(new):
            await self._scheduler.set(tx, START, new.id, _start_of(new))

    async def _write_pairings(self, tx: Transaction, old: Edition, new: Edition) -> list[Notice]:
        since = _first_round_changed(old, new)
        if known := self._earlier.get(old.id):
            self._earlier[old.id] = known.before(since)
        # Known by place and players, so that one whose player a correction changes is made anew.
        before, after = (
            {p[:4]: p for tables in each.tournament.rounds[since:] for p in tables.values()}
            for each in (old, new)
        )
        await pairings.remove(tx, new.id, [p for key, p in before.items() if key not in after])
        await pairings.update(tx, new.id, [p for k, p in after.items() if before.get(k, p) != p])
        news, changed = [], []
        for was in (each for each in old.fixtures.values() if each.round >= since):
            pairing, fixture = after.get(old.pairing(was)[:4]), new.fixtures[was.id]
            if old.is_waiting(was) and not (pairing and new.is_waiting(fixture)):
                fixture = fixture.without_deadline()
                if pairing and pairing.result and pairing.result.decision.is_walkover:
                    news.append(Notice(NoticeKind.WALKOVER, fixture.id))
            if not (pairing and new.is_waiting(fixture)):
                news += _spent(fixture) if fixture.card_id != was.card_id else []
                fixture = fixture._replace(card_id=None)
            if fixture.card_id != was.card_id and fixture.thread_id == was.thread_id:
                news += _spent(was)
            if fixture.shown_due != was.shown_due:
                await self._scheduler.set(tx, SHOWN_DUE, was.id, fixture.shown_due)
            if fixture != was:
                changed.append(fixture)
            if fixture.alarm_at != was.alarm_at:
                await self._scheduler.set(tx, READY, was.id, fixture.alarm_at, new.place.server_id)
        await pairings.update_fixtures(tx, changed)
        made = {
            pairing: None if pairing.second is None else self._starter.new_seed()
            for key, pairing in after.items()
            if key not in before
        }
        invited = await pairings.add(tx, new.id, made) if made else []
        if not new.setup.real_boards:
            news += [Notice(NoticeKind.INVITATION, fixture_id) for fixture_id in invited]
        return [*news, *_drawn(old, new, since, made)]

    async def _open_next(self, tx: Transaction, edition: Edition) -> None:
        starts_at = await self.next_start(edition)
        if starts_at and (next_id := await editions.add_next(tx, edition, starts_at)):
            await self._scheduler.set(tx, START, next_id, starts_at)
            self._posts.redraw(tx, replace(edition, id=next_id))


def _size(rounds: Rounds) -> int:
    return 1 + sum(map(len, rounds.tables))


def _first_round_changed(old: Edition, new: Edition) -> int:
    if old.stage is not new.stage:
        return 0  # which ends every wait
    both = list(zip(old.tournament.rounds, new.tournament.rounds, strict=False))
    return min(
        [
            len(both),
            *(number for number, (was, now) in enumerate(both) if was != now),
            *(was.round for key, was in old.fixtures.items() if new.fixtures[key] is not was),
        ]
    )


def _spent(fixture: Fixture) -> list[Notice]:
    if fixture.card_id is None or fixture.thread_id is None:
        return []
    kind, thread_id = NoticeKind.CARD_SPENT, fixture.thread_id
    return [Notice(kind, fixture.id, thread_id=thread_id, message_id=fixture.card_id)]


def _drawn(old: Edition, new: Edition, since: int, made: Collection[Pairing]) -> Iterator[Notice]:
    """Announce, for each round, the tables to sit down at and the players who have no match."""
    was, now = old.tournament, new.tournament
    for number in () if now.is_over else range(since, len(now.rounds)):
        told = without_opponent(was, number) if number < len(was.rounds) else []
        free = [player for player in without_opponent(now, number) if player not in told]
        tables = [p.table for p in made if p.round == number and not p.result]
        tables = sorted(tables) if new.setup.real_boards else []
        if free or tables:
            yield Notice(NoticeKind.DRAWN, round=number, tables=tables, free=free)


def _for_threads(old: Edition, new: Edition, news: Sequence[Notice]) -> Iterator[Notice]:
    """An organiser's decision is repeated in each thread whose match it has made needless."""
    for notice in news:
        if notice.kind in (NoticeKind.CANCELLED, NoticeKind.AWARDED):
            for fixture in old.fixtures.values():
                if fixture.thread_id and _is_called_off(old, new, fixture):
                    yield notice._replace(fixture_id=fixture.id, thread_id=fixture.thread_id)


def _is_called_off(old: Edition, new: Edition, fixture: Fixture) -> bool:
    was = old.pairing(fixture)
    if was.result or new.stage is Stage.CANCELLED:
        return old.is_waiting(fixture)
    rounds = new.tournament.rounds
    now = rounds[was.round].get(was.table) if was.round < len(rounds) else None
    if now is None or now.players != was.players:
        return True  # a correction has undone the pairing
    return now.result is not None and now.result.decision in (Decision.AWARDED, Decision.PLAYED)


def _start_of(edition: Edition) -> float | None:
    return edition.starts_at if edition.stage is Stage.OPEN else None
