"""What players and servers have chosen, kept at hand since every request needs it."""

from collections.abc import Callable
from typing import Any

from cachetools import LRUCache

from bot.matches.model.preferences import Config, Preferences
from bot.matches.model.seats import Side, Team
from bot.matches.service.store import PLAYERS_KEPT
from bot.matches.store import preferences as stored
from bot.runtime.locks import KeyedLock
from bot.runtime.storage.database import Database


class StoredSettings:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._preferences: LRUCache[int, Preferences] = LRUCache(PLAYERS_KEPT)
        self._configs: LRUCache[int, Config] = LRUCache(10_000)
        self._changing = KeyedLock[tuple[str, int]]()

    async def preferences(self, player_id: int) -> Preferences:
        if (known := self._preferences.get(player_id)) is not None:
            return known
        found = await stored.load_preferences(self._database, player_id)
        return self._preferences.setdefault(player_id, found)

    async def for_side(self, side: Side) -> Preferences:
        """Return a lone player's preferences. A team plays with the defaults."""
        return Preferences() if isinstance(side, Team) else await self.preferences(side.id)

    async def change_preferences(self, player_id: int, **changes: Any) -> Preferences:
        """Store new values for some preferences, and return them all."""
        async with self._changing(("player", player_id)):
            new = (await self.preferences(player_id))._replace(**changes)
            await stored.save_preferences(self._database, player_id, new)
            self._preferences[player_id] = new
        return new

    def forget_player(self, player_id: int) -> None:
        self._preferences.pop(player_id, None)

    async def config(self, server_id: int) -> Config:
        if (known := self._configs.get(server_id)) is not None:
            return known
        found = await stored.load_config(self._database, server_id)
        return self._configs.setdefault(server_id, found)

    async def change_config(self, server_id: int, change: Callable[[Config], Config]) -> bool:
        """Store what `change` makes of the server's settings. Return whether they differ."""
        async with self._changing(("server", server_id)):
            old = await self.config(server_id)
            if (new := change(old)) != old:
                await stored.save_config(self._database, server_id, new)
                self._configs[server_id] = new
        return new != old
