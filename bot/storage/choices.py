"""What players and servers have chosen for themselves."""

import json
from typing import Literal, NamedTuple

from cachetools import LRUCache

from bot.storage.database import Database

Home = Literal["auto", "left", "right"]


class Preferences(NamedTuple):
    theme: str | None = None
    home: Home = "auto"
    play_forced: bool = True
    confirm_moves: bool = False
    pings: bool = True


class Config(NamedTuple):
    length: int = 3
    time_limit: int = 3 * 24 * 3600
    channels: frozenset[int] = frozenset()
    """Where challenges are allowed. Empty means everywhere."""


class Choices:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._preferences: LRUCache[int, Preferences] = LRUCache(10_000)

    async def preferences(self, player_id: int) -> Preferences:
        if (known := self._preferences.get(player_id)) is not None:
            return known
        row = await self._db.row("SELECT * FROM preferences WHERE player_id = ?", (player_id,))
        found = Preferences(row[1], row[2], *map(bool, row[3:])) if row else Preferences()
        return self._preferences.setdefault(player_id, found)

    async def set_preferences(self, player_id: int, preferences: Preferences) -> None:
        await self._db.write(
            "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?, ?, ?, ?)",
            (player_id, *preferences),
        )
        self._preferences[player_id] = preferences

    def forget(self, player_id: int) -> None:
        self._preferences.pop(player_id, None)

    async def config(self, server_id: int) -> Config:
        row = await self._db.row("SELECT * FROM servers WHERE server_id = ?", (server_id,))
        if row is None:
            return Config()
        return Config(row["length"], row["time_limit"], frozenset(json.loads(row["channels"])))

    async def set_config(self, server_id: int, config: Config) -> None:
        await self._db.write(
            "INSERT OR REPLACE INTO servers VALUES (?, ?, ?, ?)",
            (server_id, config.length, config.time_limit, json.dumps(sorted(config.channels))),
        )
