"""Looks at a database without changing it, whether or not the bot is using it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.errors import SetupError
from bot.storage.backup import Damaged, require_sound
from bot.storage.schema import version_of


def is_unused(path: Path) -> bool:
    """Whether no match was ever started in it, as when the real one is somewhere else."""
    if not path.is_file():
        return True
    with _opened(path) as connection:
        ever = "SELECT 1 FROM sqlite_sequence WHERE name = 'matches' AND seq"
        return not (version_of(connection, path) and connection.execute(ever).fetchone())


def checked_matches(path: Path) -> dict[int, int]:
    """Reads the whole file, refuses one that is damaged, and counts each server's matches."""
    with _opened(path) as connection:
        if not version_of(connection, path):
            return {}
        require_sound(connection, path)
        return dict(connection.execute("SELECT server_id, count(*) FROM matches GROUP BY 1"))


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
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
