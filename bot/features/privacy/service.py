"""A person's right to a copy of their data, and to have it erased."""

import json
from collections.abc import Awaitable, Callable

from bot.matches.service.moderation import Moderation
from bot.matches.service.preferences import Choices
from bot.matches.service.seating import PlayerLocks
from bot.matches.service.store import MatchStore
from bot.matches.store import personal
from bot.matches.store.personal import PersonalData
from bot.runtime.storage.database import Database


class Privacy:
    """Each part of the bot that stores something about a person adds to the three lists."""

    def __init__(
        self,
        database: Database,
        store: MatchStore,
        moderation: Moderation,
        players: PlayerLocks,
        choices: Choices,
    ) -> None:
        self.stored: list[PersonalData] = [personal.MATCHES]
        self.before_erasing: list[Callable[[int], Awaitable[object]]] = []
        self.after_erasing: list[Callable[[int], object]] = [
            choices.forget_player,
            store.forget_player,
            lambda _: store.forget_ended(),  # they may have closed one as a moderator
        ]
        self._database = database
        self._store = store
        self._moderation = moderation
        self._players = players

    async def export(self, player_id: int) -> bytes:
        data = await personal.export(self._database, self.stored, player_id)
        return json.dumps({"user_id": player_id, **data}, indent=1, ensure_ascii=False).encode()

    async def erase(self, player_id: int, request_id: int) -> None:
        """Erasing is no way out of losing a match."""
        async with self._players.erasing(player_id):
            for leave in self.before_erasing:
                await leave(player_id)
            for match_id in await self._store.rows.open_for(player_id):
                await self._moderation.forfeit(match_id, player_id, request_id)
            try:
                await personal.erase(self._database, self.stored, player_id)
            finally:
                for forget in self.after_erasing:
                    forget(player_id)
