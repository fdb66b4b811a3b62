"""Rates matches again when history changes, since a changed rating spreads to opponents."""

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
from bot.matches.store import rating_changes, starting_ratings
from bot.matches.store.rating_changes import Cursor
from bot.runtime.storage.database import Database

RERATING = "ratings"
"""The kind of its items in the outbox."""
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
        self.turn = asyncio.Lock()
        """Held by a pass, and to delete rating changes, whose numbers may be used again."""
        self._erased = False
        """Somebody's matches have passed to another ID, whose rating the pass in hand lacks."""
        events.subscribe(Consumer(RERATING, _is_void, self._on_events))

    def note_erasure(self, _: int) -> None:
        self._erased = True

    async def rate_afresh(self, server_id: int, variant: str) -> None:
        """Work out a whole ladder from its starting ratings. If interrupted, call it again."""
        async with self.turn:
            while not await self._rate_all(server_id, variant):
                pass
        self._store.forget_ended()

    async def _on_events(self, events: Sequence[MatchEvent]) -> None:
        async with self.turn:
            while not await self._rate_without(events[-1].match_id):
                pass
        self._store.forget_ended()

    async def _rate_all(self, server_id: int, variant: str) -> bool:
        self._erased = False
        starts = await starting_ratings.of_ladder(self._database, server_id, variant)
        cursor, players = await rating_changes.start_of(self._database, server_id, variant)
        starts = dict.fromkeys(players, Rating()) | starts
        for player_id in starts:
            async with self._database.transaction(durable=False) as tx:
                await starting_ratings.recount(tx, [player_id], server_id, variant)
        return await self._rate_from(cursor, starts)

    async def _rate_without(self, match_id: int) -> bool:
        self._erased = False
        if (cursor := await rating_changes.cursor_at(self._database, match_id)) is None:
            return True
        players = (await self._store.header(match_id)).player_ids
        async with self._database.transaction(durable=False) as tx:
            # Someone left without a match stays on the ladder if they brought a rating.
            await starting_ratings.recount(tx, players, cursor.server_id, cursor.variant)
        return await self._rate_from(cursor, {}, match_id)

    async def _rate_from(
        self, cursor: Cursor, ratings: dict[int, Rating], without: int = 0
    ) -> bool:
        """Rate the matches from the cursor on. Return False if that must start again."""
        unsaved = set(ratings)
        while True:
            async with self._database.transaction() as tx:
                if self._erased:
                    return False
                matches, cursor, more = await rating_changes.read(tx, cursor, ROWS_AT_ONCE)
                await rating_changes.save(tx, rated_again(matches, ratings, without))
                unsaved.update(player for match in matches for player in match.players)
                if more:
                    continue
                some = {player: ratings[player] for player in islice(unsaved, ROWS_AT_ONCE)}
                await rating_changes.save_ratings(tx, cursor, some)
                unsaved -= some.keys()
                if not unsaved:
                    await rating_changes.remove(tx, without)
                    return True


def _is_void(event: MatchEvent, _: Challenge | Table | None) -> bool:
    return event.kind is EventKind.VOIDED
