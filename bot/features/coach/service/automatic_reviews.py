"""Reviews every match that finishes. Most of the judging is done while it is still being played."""

import asyncio
import pickle
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from typing import NamedTuple

from cachetools import LRUCache

from bot.backgammon.engine import Engine, Unavailable, Verdict, why_unavailable
from bot.backgammon.rules import Illegal, Match, events
from bot.features.coach.service.coach import Coach
from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind, MatchEvent
from bot.matches.model.place import TERMINAL
from bot.matches.model.table import Table
from bot.matches.service.boards import REDRAW
from bot.matches.service.events import Consumer, Events
from bot.matches.service.preferences import StoredSettings
from bot.matches.service.requests import DamagedMatch, NoSuchMatch
from bot.matches.service.store import MatchStore
from bot.matches.store import game_logs
from bot.runtime.outbox import Outbox
from bot.runtime.storage.database import Database

MOST_WAITING = 100
"""Finished matches. One that finds no room is reviewed when somebody asks."""
_MOST_IN_PLAY = 8
"""Open matches being judged at one moment. The others catch up later."""
_LONGEST_LOG = 6_000
_VERDICTS_KEPT = 50_000
_EVERY = 10
"""Events of a match between two looks at it, so that a move seldom pays for one."""
_AT_A_TIME = 40
"""Actions, which take the engine about a second."""


class _SoFar(NamedTuple):
    """What has been judged of a match in play. No request can reach it."""

    match: Match
    version: int = 0
    packed: tuple[bytes, ...] = ()
    """The verdicts of each look. They are pickled, since their many small objects take room."""

    @property
    def verdicts(self) -> dict[int, Verdict]:
        return {n: verdict for look in self.packed for n, verdict in pickle.loads(look).items()}


class AutomaticReviews:
    """A finished match's stored event is its place in the backlog, so that survives a restart."""

    def __init__(
        self,
        database: Database,
        store: MatchStore,
        coach: Coach,
        engine: Engine,
        events: Events,
        outbox: Outbox,
        settings: StoredSettings,
    ) -> None:
        self._outbox = outbox
        self._database = database
        self._store = store
        self._coach = coach
        self._engine = engine
        self._settings = settings
        self._so_far: LRUCache[int, _SoFar] = LRUCache(_VERDICTS_KEPT, lambda s: 1 + s.version)
        self._in_play = self._waiting = 0
        self._long_review = asyncio.Lock()
        events.subscribe(Consumer("coach", _wants, self._on_events))

    async def _on_events(self, events: Sequence[MatchEvent]) -> None:
        with suppress(DamagedMatch, NoSuchMatch, Unavailable, Illegal):
            table = await self._store.table(events[-1].match_id)
            if not (await self._settings.config(table.place.server_id)).auto_review:
                return
            # Verdicts are kept by their place in the log, which a take-back shifts.
            if is_shifted := await game_logs.has_take_back(self._database, table):
                self._so_far.pop(table.id, None)
            so_far = self._so_far.get(table.id) or _SoFar(table.start)
            if events[-1].kind is EventKind.FINISHED:
                await self._review(table, so_far)
            elif table.is_open and not is_shifted:
                await self._judge_ahead(table, so_far)

    async def _judge_ahead(self, table: Table, so_far: _SoFar) -> None:
        if self._in_play >= _MOST_IN_PLAY:
            return
        self._in_play += 1
        try:
            span = so_far.version + 1, so_far.version + _AT_A_TIME
            actions = await game_logs.between(self._database, table.id, *span)
            played = dict(enumerate(events(so_far.match, actions), so_far.version))
            verdicts = await self._engine.judge(played)
        finally:
            self._in_play -= 1
        if played:
            last, packed = max(played), (*so_far.packed, pickle.dumps(verdicts))
            self._so_far[table.id] = _SoFar(played[last].after, last + 1, packed)

    async def _review(self, table: Table, so_far: _SoFar) -> None:
        # One that is nearly done passes the backlog, whose matches take their turns whole.
        far_behind = table.version - so_far.version > _AT_A_TIME
        if far_behind and self._waiting >= MOST_WAITING:
            return
        self._waiting += far_behind
        try:
            async with self._long_review if far_behind else nullcontext():
                await self._coach.review_unasked(table, so_far.verdicts)
        finally:
            self._waiting -= far_behind
        self._so_far.pop(table.id, None)
        await self._outbox.put(REDRAW, table.id, table.place)


def _wants(event: MatchEvent, item: Challenge | Table | None) -> bool:
    if not isinstance(item, Table) or item.place.server_id == TERMINAL:
        return False
    if event.kind is EventKind.FINISHED:
        due = item.match.game.moves > 0 or len(item.match.results) > 1
    else:
        due = item.is_open and not item.chouette and event.revision % _EVERY == 0
    return due and item.version <= _LONGEST_LOG and not why_unavailable(item.terms.variant)
