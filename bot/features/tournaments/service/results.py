"""Follows a tournament's matches, and takes in how each one ends."""

from collections.abc import Sequence
from dataclasses import replace

from bot.backgammon.rules import Color
from bot.features.tournaments.model import progress
from bot.features.tournaments.model.edition import Edition, Fixture, Stage
from bot.features.tournaments.model.notices import Notice, NoticeKind
from bot.features.tournaments.model.state import Decision, Pairing, Result
from bot.features.tournaments.service.fixtures import ORIGIN
from bot.features.tournaments.service.store import EditionStore
from bot.features.tournaments.store import pairings
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind, MatchEvent
from bot.matches.model.table import Table
from bot.matches.service.events import Consumer, Events
from bot.matches.service.starting import Starter
from bot.matches.service.store import MatchStore
from bot.runtime.storage.database import Database

_CONSUMER = "tournament"
_ENDINGS = (EventKind.FINISHED, EventKind.ABORTED, EventKind.VOIDED)


def _wants(event: MatchEvent, item: Challenge | Table | None) -> bool:
    is_ours = item is None or (isinstance(item, Table) and item.origin.kind == ORIGIN)
    return is_ours and event.kind in _ENDINGS


class Results:
    def __init__(
        self,
        database: Database,
        store: EditionStore,
        matches: MatchStore,
        starter: Starter,
        events: Events,
    ) -> None:
        self._database = database
        self._store = store
        self._matches = matches
        self._starter = starter
        events.subscribe(Consumer(_CONSUMER, _wants, self._on_events))

    async def _on_events(self, events: Sequence[MatchEvent]) -> None:
        """Apply matches' endings to their pairings. An event that comes twice changes nothing."""
        for event in events:
            if (found := await pairings.of_match(self._database, event.match_id)) is None:
                return
            async with self._store.locked(found[0]) as old:
                fixture = old.fixtures[found[1]]
                result = old.pairing(fixture).result
                if old.stage is Stage.CANCELLED:
                    return
                if event.kind is EventKind.VOIDED:
                    if result and result.decision is Decision.PLAYED:
                        await self._void(old, old.pairing(fixture))
                elif result is None and event.kind is EventKind.FINISHED:
                    await self._count(old, fixture, await self._matches.table(event.match_id))
                elif result is None:
                    await self._replay(old, fixture)

    async def _count(self, old: Edition, fixture: Fixture, table: Table) -> None:
        pairing, winner, length = old.pairing(fixture), table.match.winner, table.terms.length
        assert winner is not None
        lost = table.match.score[winner.opponent]
        score = progress.counted_score(length, lost, first_won=winner is Color.BLACK)
        played = pairing._replace(result=Result(Decision.PLAYED, pairing.players[winner], score))
        await self._store.save(
            old, replace(old, tournament=progress.decide(old.tournament, played))
        )

    async def _void(self, old: Edition, pairing: Pairing) -> None:
        assert pairing.winner is not None
        loser = pairing.opponent(pairing.winner)
        notice = Notice(NoticeKind.VOIDED, None, pairing.round, pairing.winner, loser)
        new = replace(old, tournament=progress.void(old.tournament, pairing))
        await self._store.save(old, new, notice)

    async def _replay(self, old: Edition, fixture: Fixture) -> None:
        """Invite the players again after an abort, with a new seed, as the old one is public."""
        again = Fixture(*fixture[:3], self._starter.new_seed(), fixture.thread_id)
        waiting = old.tournament.with_pairings(old.pairing(fixture)._replace(begun=False))
        new = replace(old.with_fixtures(again), tournament=progress.advance(waiting))
        await self._store.save(old, new, Notice(NoticeKind.INVITATION, fixture.id))
