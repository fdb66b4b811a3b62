"""Players' preferences and servers' settings. Each field has the column of its name."""

import json
from collections.abc import Mapping
from typing import Any

from bot.matches.model.preferences import Config, Preferences
from bot.runtime.storage.database import Database, Row


async def load_preferences(database: Database, player_id: int) -> Preferences:
    row = await database.row("SELECT * FROM preferences WHERE player_id = ?", (player_id,))
    return Preferences(**_fields(row, Preferences()._asdict())) if row else Preferences()


async def save_preferences(database: Database, player_id: int, preferences: Preferences) -> None:
    await _save(database, "preferences", {"player_id": player_id, **preferences._asdict()})


async def load_config(database: Database, server_id: int) -> Config:
    row = await database.row("SELECT * FROM servers WHERE server_id = ?", (server_id,))
    if row is None:
        return Config()
    channels = frozenset(json.loads(row["channels"]))
    return Config(**_fields(row, Config()._asdict()))._replace(channels=channels)


async def save_config(database: Database, server_id: int, config: Config) -> None:
    channels = json.dumps(sorted(config.channels))
    await _save(
        database, "servers", {"server_id": server_id, **config._asdict(), "channels": channels}
    )


def _fields(row: Row, defaults: Mapping[str, object]) -> dict[str, Any]:
    """SQLite hands a flag back as a number."""
    return {
        name: bool(row[name]) if isinstance(default, bool) else row[name]
        for name, default in defaults.items()
    }


async def _save(database: Database, table: str, columns: Mapping[str, object]) -> None:
    await database.write(
        f"INSERT OR REPLACE INTO {table} ({', '.join(columns)}) VALUES (:{', :'.join(columns)})",
        columns,
    )
