"""Looks at a database without changing it, whether or not the bot is using it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.runtime.errors import SetupError
from bot.runtime.storage.backup import Damaged, require_sound
from bot.runtime.storage.schema import require_recent_sqlite, version_of


def is_unused(path: Path) -> bool:
    """Whether no match was ever started in it, as when the real one is somewhere else."""
    if not path.is_file():
        return True
    with _opened(path) as connection:
        ever = "SELECT 1 FROM sqlite_sequence WHERE name = 'matches' AND seq"
        return not (version_of(connection, path) and connection.execute(ever).fetchone())


def check(path: Path) -> None:
    """Reads the whole file, and refuses one that is damaged."""
    with _opened(path) as connection:
        require_sound(connection, path)


def matches_by_server(path: Path) -> dict[int, int]:
    """Count the challenges and matches of each server of which anything is stored."""
    if not path.is_file():
        return {}
    with _opened(path) as connection:
        if not version_of(connection, path):
            return {}
        found: dict[int, int] = {}
        for table in tables_of_servers(connection):
            found |= dict(connection.execute(f"SELECT DISTINCT server_id, 0 FROM {table}"))
        found |= dict(connection.execute("SELECT server_id, count(*) FROM matches GROUP BY 1"))
    # The terminal and the bot's own rows of uptime have numbers that no server has.
    return {server_id: count for server_id, count in found.items() if server_id > 0}


def tables_of_servers(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute(
        """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
           WHERE t.type = 'table' AND c.name = 'server_id'"""
    )
    return [name for (name,) in rows]


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    require_recent_sqlite()
    try:
        with closing(sqlite3.connect(path)) as connection:
            yield connection
    except sqlite3.OperationalError as error:
        raise SetupError(
            f"The database {path} cannot be used ({error}), so check that this user may write "
            "to it and to its folder."
        ) from error
    except sqlite3.DatabaseError as error:
        raise Damaged(path, error) from error
