"""A person's right to a copy of their data, and to have it erased."""

import asyncio
import json
from collections.abc import Collection, Sequence
from contextlib import AsyncExitStack

from bot.matches.service.moderation import Moderation
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.store import MatchStore
from bot.matches.store import personal
from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Database
from bot.runtime.storage.erasures import Erasure, people_in, record


class Privacy:
    def __init__(
        self,
        database: Database,
        store: MatchStore,
        moderation: Moderation,
        players: PlayerLocks,
        parts: Sequence[PersonalData],
    ) -> None:
        self._parts = parts
        self._database = database
        self._store = store
        self._moderation = moderation
        self._players = players
        self._erasing = asyncio.Lock()
        """Two teammates who were erased at once would each leave their match to the other."""

    async def export(self, player_id: int) -> bytes:
        data = await personal.export(self._database, self._parts, player_id)
        return json.dumps({"user_id": player_id, **data}, indent=1, ensure_ascii=False).encode()

    async def erase(self, player_id: int, request_id: int | None) -> None:
        """Erase a person. Their open matches are resigned, so that it escapes no loss."""
        await self._erase(player_id, [Erasure.of(player_id)], request_id)

    async def erase_again(self, missed: Collection[Erasure]) -> int:
        """Repeat the erasures that a restored database has missed. Return how many it erased."""
        people = await asyncio.to_thread(people_in, self._database.path, missed)
        for player_id, erasures in people.items():
            await self._erase(player_id, erasures, None)
        async with self._database.transaction() as tx:
            record(tx, missed)  # or someone who was not in it would be erased once they came back
        return len(people)

    async def _erase(self, player_id: int, erasures: list[Erasure], request_id: int | None) -> None:
        async with self._erasing, self._players.erasing(player_id), AsyncExitStack() as held:
            for part in self._parts:
                if part.leave:
                    await held.enter_async_context(part.leave(player_id))
            for match_id in await self._store.rows.open_for(player_id):
                await self._moderation.forfeit(match_id, player_id, request_id)
            try:
                await personal.erase(self._database, self._parts, player_id, erasures)
            finally:
                for part in self._parts:
                    if part.forget:
                        part.forget(player_id)
