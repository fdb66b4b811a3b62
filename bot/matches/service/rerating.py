"""Rates every later match again once one is voided, since a changed rating spreads to opponents."""

import asyncio
from collections.abc import Sequence
from itertools import islice

from bot.matches.model.challenge import Challenge
from bot.matches.model.events import EventKind, MatchEvent
from bot.matches.model.ratings import Rating
from bot.matches.model.standings import rated_again
from bot.matches.model.table import Table
from bot.matches.service.events import Consumer, Events
from bot.matches.service.store import MatchStore
from bot.matches.store import rating_changes
from bot.runtime.storage.database import Database

ROWS_AT_ONCE = 500
"""To a transaction. Moves are saved in between."""


class Rerating:
    """The voided match keeps its own changes to the last, so an interrupted pass just starts again.

    That is sound because a pass never alters what a player's first match in it started from. One
    that finishes meanwhile starts from a rating not yet corrected, and is reached in its turn.
    """

    def __init__(self, database: Database, store: MatchStore, events: Events) -> None:
        self._database = database
        self._store = store
        self._one_at_a_time = asyncio.Lock()
        self._erased = False
        """Somebody's matches have passed to a stand-in, whose rating the pass in hand lacks."""
        events.subscribe(Consumer("ratings", _is_void, self._on_events))

    def note_erasure(self, _: int) -> None:
        self._erased = True

    async def _on_events(self, events: Sequence[MatchEvent]) -> None:
        async with self._one_at_a_time:
            while not await self._rate_without(events[-1].match_id):
                pass
        self._store.forget_ended()

    async def _rate_without(self, match_id: int) -> bool:
        """Work out the ratings without a voided match. Return False if that must start again."""
        self._erased = False
        cursor = await rating_changes.cursor_at(self._database, match_id)
        ratings: dict[int, Rating] = {}
        unsaved: set[int] = set()
        while cursor:
            async with self._database.transaction() as tx:
                if self._erased:
                    return False
                matches, cursor, more = await rating_changes.read(tx, cursor, ROWS_AT_ONCE)
                await rating_changes.save(tx, rated_again(matches, ratings, without=match_id))
                unsaved.update(player for match in matches for player in match.players)
                if more:
                    continue
                some = {player: ratings[player] for player in islice(unsaved, ROWS_AT_ONCE)}
                await rating_changes.save_ratings(tx, cursor, some)
                unsaved -= some.keys()
                if not unsaved:
                    await rating_changes.remove(tx, match_id)
                    break
        return True


def _is_void(event: MatchEvent, _: Challenge | Table | None) -> bool:
    return event.kind is EventKind.VOIDED
