"""What players and servers have chosen, kept at hand since every request needs it."""

from cachetools import LRUCache

from bot.matches.model.preferences import Config, Preferences
from bot.matches.model.seats import Side, Team
from bot.matches.store import preferences as stored
from bot.runtime.storage.database import Database


class StoredSettings:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._preferences: LRUCache[int, Preferences] = LRUCache(10_000)
        self._configs: LRUCache[int, Config] = LRUCache(10_000)

    async def preferences(self, player_id: int) -> Preferences:
        if (known := self._preferences.get(player_id)) is not None:
            return known
        found = await stored.load_preferences(self._database, player_id)
        return self._preferences.setdefault(player_id, found)

    async def for_side(self, side: Side) -> Preferences:
        """Return a lone player's preferences. A team plays with the defaults."""
        return Preferences() if isinstance(side, Team) else await self.preferences(side.id)

    async def set_preferences(self, player_id: int, preferences: Preferences) -> None:
        await stored.save_preferences(self._database, player_id, preferences)
        self._preferences[player_id] = preferences

    def forget_player(self, player_id: int) -> None:
        self._preferences.pop(player_id, None)

    async def config(self, server_id: int) -> Config:
        if (known := self._configs.get(server_id)) is not None:
            return known
        found = await stored.load_config(self._database, server_id)
        return self._configs.setdefault(server_id, found)

    async def set_config(self, server_id: int, config: Config) -> None:
        await stored.save_config(self._database, server_id, config)
        self._configs[server_id] = config
