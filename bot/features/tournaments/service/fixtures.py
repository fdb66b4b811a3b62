"""From a pairing to its match: the thread, Ready, the reminder and the walkover."""

from dataclasses import replace
from functools import partial

from bot.backgammon.rules import Refusal
from bot.features.tournaments.model import progress
from bot.features.tournaments.model.edition import SHORT_WAIT, Edition, Fixture
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.model.state import Decision, Result
from bot.features.tournaments.service.posts import Posts
from bot.features.tournaments.service.store import READY, SHOWN_DUE, EditionStore
from bot.features.tournaments.store import pairings
from bot.matches.model.conditions import Origin
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.matches.model.table import Table
from bot.matches.service.starting import ChannelBusy, NewMatch, Starter
from bot.runtime.i18n import Message
from bot.runtime.scheduler import Scheduler
from bot.runtime.storage.database import Database, Transaction
from bot.runtime.uptime import Uptime

ORIGIN = "tournament"
"""The kind of a match's origin. Its ID is the fixture's."""
_NOTICEABLE_OUTAGE = 30
"""Seconds."""


class Fixtures:
    def __init__(
        self,
        database: Database,
        store: EditionStore,
        posts: Posts,
        starter: Starter,
        scheduler: Scheduler,
        uptime: Uptime,
    ) -> None:
        self._database = database
        self._store = store
        self._posts = posts
        self._starter = starter
        self._uptime = uptime
        scheduler.handle(SHOWN_DUE, partial(self._on_deadline, only_outages=True))
        scheduler.handle(READY, self._on_deadline, is_final=True)

    async def thread_opened(self, edition_id: int, fixture_id: int, thread_id: int) -> None:
        async with self._store.locked(edition_id) as old:
            if fixture := old.fixtures.get(fixture_id):
                await self._store.save(
                    old, old.with_fixtures(fixture._replace(thread_id=thread_id))
                )

    def as_invited(self, edition: Edition, fixture: Fixture, wait: float | None) -> Fixture:
        """Return the fixture with the deadline that it would get now."""
        wait = wait or edition.setup.round_time or SHORT_WAIT
        return fixture.due_in(wait, *self._now(edition))

    def _now(self, edition: Edition) -> tuple[float, float]:
        """Return the server's uptime and the Unix time."""
        now = self._uptime.now(edition.place.server_id)
        return now, self._uptime.unix(edition.place.server_id, now)

    async def invited(
        self, edition_id: int, fixture_id: int, card_id: int, wait: float | None
    ) -> None:
        """The invitation has been posted, so the wait for the players begins."""
        async with self._store.locked(edition_id) as old, self._database.transaction() as tx:
            self._posts.settle_invitation(tx, edition_id, fixture_id)
            if (fixture := old.fixtures.get(fixture_id)) and fixture.thread_id:
                if old.is_waiting(fixture):
                    fixture = self.as_invited(old, fixture, wait)
                await self._store.write(
                    tx, old, old.with_fixtures(fixture._replace(card_id=card_id))
                )

    async def reminded(self, edition_id: int, fixture_id: int, card_id: int) -> None:
        """Note the newest message with the Ready button. The one before it loses its own."""
        async with self._store.locked(edition_id) as old:
            if fixture := old.fixtures.get(fixture_id):
                await self._store.save(old, old.with_fixtures(fixture._replace(card_id=card_id)))

    async def thread_lost(self, thread_id: int) -> None:
        if found := await pairings.in_thread(self._database, thread_id):
            async with self._store.locked(found[0]) as old:
                fixture = old.fixtures.get(found[1])
                if fixture is None or fixture.thread_id != thread_id:
                    return
                if old.is_waiting(fixture):
                    await self._move(old, fixture)
                elif old.pairing(fixture).result is None:  # so that the card has no dead link
                    await self._store.save(old, old.with_fixtures(fixture._replace(thread_id=None)))

    async def _move(self, old: Edition, fixture: Fixture) -> None:
        moved = fixture._replace(thread_id=None, card_id=None).without_deadline()
        invitation = Notice(NoticeKind.INVITATION, fixture.id)
        async with self._database.transaction() as tx:
            self._posts.settle_invitation(tx, old.id, fixture.id)
            await self._store.write(tx, old, old.with_fixtures(moved), [invitation])

    async def ready(
        self, edition_id: int, fixture_id: int, player: Player, event_id: int
    ) -> Edition:
        """Starts the match if the opponent is ready too."""
        async with self._store.locked(edition_id) as old:
            fixture = old.fixtures.get(fixture_id)
            if fixture is None or fixture.thread_id is None or not old.is_waiting(fixture):
                raise Refusal(Message("That match is no longer waiting for its players."))
            ids = [each.id for each in old.players(fixture)]
            if player.id not in ids:
                raise Refusal(Message("That is not your match."))
            now, side = self._uptime.now(old.place.server_id), ids.index(player.id)
            other = fixture.ready[1 - side]
            fixture = fixture._replace(ready=(other, now) if side else (now, other))
            if old.setup.is_still_ready(other, now):
                await self._start(old, fixture, player, event_id)
            else:
                mine = old.fixtures[fixture_id].ready[side]
                calls = other is not None and not old.setup.is_still_ready(mine, now)
                news = [Notice(NoticeKind.REMINDER, fixture_id)] if calls else []
                await self._store.save(old, old.with_fixtures(fixture), *news)
        return await self._store.find(edition_id)

    async def _start(self, old: Edition, fixture: Fixture, by: Player, event_id: int) -> None:
        assert fixture.thread_id is not None
        entrants = tuple(
            by if p.id == by.id else p for p in old.entrants
        )  # under their present name
        begun = old.tournament.with_pairings(old.pairing(fixture)._replace(begun=True))
        new = replace(old, entrants=entrants, tournament=begun)

        async def also(tx: Transaction, tables: list[Table]) -> None:
            playing = fixture._replace(match_id=tables[0].id)
            await self._store.write(tx, old, new.with_fixtures(playing))

        place = Place(old.place.server_id, fixture.thread_id, old.place.channel_id)
        origin, seats = Origin(ORIGIN, fixture.id), new.players(fixture)
        match = NewMatch(place, seats, old.setup.conditions, origin, seed=fixture.seed)
        try:
            await self._starter.start([match], event_id, also)
        except ChannelBusy:
            await self._move(old, fixture)

    async def _call_again(self, old: Edition, fixture: Fixture, now: float, wait: float) -> None:
        """Invite the players anew after an outage, since they cannot know that it is over."""
        # Whoever pressed Ready has come, but may have gone since.
        long_ago = now - SHORT_WAIT - 1
        one, other = (None if at is None else min(at, long_ago) for at in fixture.ready)
        waiting = fixture._replace(ready=(one, other)).without_deadline()
        invitation = Notice(NoticeKind.INVITATION, fixture.id, wait=wait)
        await self._store.save(old, old.with_fixtures(waiting), invitation)

    async def _on_deadline(self, fixture_id: int, *, only_outages: bool = False) -> None:
        if (edition_id := await pairings.edition_of(self._database, fixture_id)) is None:
            return
        async with self._store.locked(edition_id) as old:
            fixture, (now, unix_now) = old.fixtures.get(fixture_id), self._now(old)
            if fixture is None or fixture.due_at is None:
                return
            left = fixture.due_at - now
            if fixture.shown_due and unix_now + left - fixture.shown_due > _NOTICEABLE_OUTAGE:
                await self._call_again(old, fixture, now, max(left, SHORT_WAIT))
            elif only_outages or (fixture.alarm_at or 0) > now:
                return
            elif fixture.remind_at is not None:
                reminded = old.with_fixtures(fixture._replace(remind_at=None))
                await self._store.save(old, reminded, Notice(NoticeKind.REMINDER, fixture_id))
            elif None not in fixture.ready:
                # Both came, but never together. To begin now would cost one of them a rated loss.
                afresh = fixture.due_in(SHORT_WAIT, now, unix_now)
                afresh = afresh._replace(ready=(None, None), remind_at=None)
                last_call = Notice(NoticeKind.REMINDER, fixture_id)
                await self._store.save(old, old.with_fixtures(afresh), last_call)
            else:
                pairing = old.pairing(fixture)
                came = (
                    p
                    for p, at in zip(pairing.players, fixture.ready, strict=True)
                    if at is not None
                )
                walkover = pairing._replace(result=Result(Decision.WALKOVER, next(came, None)))
                new = replace(old, tournament=progress.decide(old.tournament, walkover))
                await self._store.save(old, new)
