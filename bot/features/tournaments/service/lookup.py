"""Finding tournaments, and what they add up to."""

import asyncio
from typing import NamedTuple

from bot.backgammon.rules import Variant
from bot.features.tournaments.model.edition import Edition, Fixture, Listing, Stage
from bot.features.tournaments.model.notices import Notice
from bot.features.tournaments.model.season import SeasonRow, season_table
from bot.features.tournaments.service.store import EditionStore
from bot.features.tournaments.store import editions, pairings, rulings
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.runtime.storage.database import Database


class Season(NamedTuple):
    editions: list[Edition]
    """Those that have finished, oldest first."""
    table: list[SeasonRow]
    players: dict[int, Player]


class Lookup:
    def __init__(self, database: Database, store: EditionStore) -> None:
        self.find = store.find
        self._database = database

    async def in_server(self, server_id: int) -> list[Listing]:
        """Newest first."""
        return await editions.listings(self._database, server_id)

    async def places_in_use(self) -> list[Place]:
        """Return the channels of live tournaments, and the threads that wait for their players."""
        return await editions.places_in_use(self._database)

    async def in_thread(self, thread_id: int) -> tuple[int, int] | None:
        """The IDs of the edition and the fixture that it was opened for."""
        return await pairings.in_thread(self._database, thread_id)

    async def being_played(self, match_id: int) -> tuple[Edition, Fixture] | None:
        """If a running tournament waits for the result of this match."""
        if found := await pairings.of_match(self._database, match_id):
            edition = await self.find(found[0])
            fixture = edition.fixtures[found[1]]
            if edition.stage is Stage.RUNNING and edition.pairing(fixture).result is None:
                return edition, fixture
        return None

    async def pairing_of(
        self, place: Place, player_ids: tuple[int, int], variant: Variant | None
    ) -> tuple[Edition, int] | None:
        """Return the edition and the ID of the fixture in which these two are to meet, if any."""
        key = variant.key if variant else None
        found = await pairings.between(self._database, place, player_ids, key)
        return (await self.find(found[0]), found[1]) if found else None

    async def joined_by(self, player_id: int) -> list[int]:
        return await editions.joined_by(self._database, player_id)

    async def rulings(self, edition: Edition) -> list[Notice]:
        return await rulings.of(self._database, edition.id)

    async def titles(self, server_id: int, player_id: int) -> int:
        return await editions.titles(self._database, server_id, player_id)

    async def season(self, edition: Edition) -> Season:
        held = [
            await self.find(n) for n in await editions.finished_in_series(self._database, edition)
        ]
        fields = [(e.tournament, [None if p.is_erased else p.id for p in e.entrants]) for e in held]
        players = {player.id: player for each in held for player in each.entrants}
        return Season(held, await asyncio.to_thread(season_table, fields), players)
