"""Brings a database up to date with the numbered files in `migrations/`."""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from bot.runtime import resources
from bot.runtime.errors import SetupError
from bot.runtime.storage.backup import copy_database, files_of, kept_copy

log = logging.getLogger(__name__)

_OLDEST_SQLITE = (3, 35)


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise SetupError(
            f"This Python uses SQLite {sqlite3.sqlite_version}, and the bot needs 3.35 or newer, "
            "so use a newer system (Debian 12, Ubuntu 22.04 or later) or Docker."
        )


def migrate(path: Path) -> None:
    """Applies all that are due or none of them, after a backup."""
    require_recent_sqlite()
    scripts = _scripts()
    latest = max(scripts)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = version_of(connection, path)
        _make_private(path)
        if version == latest:
            return
        if version:
            backup = kept_copy(path, f"version-{latest}")
            copy_database(path, backup)
            log.info("Upgrading the database. The old one is kept as %s", backup)
        # A table that is rebuilt must leave no names in free pages, beyond the reach of erasing.
        connection.execute("PRAGMA secure_delete = ON")
        due = [file.read_text("utf-8") for number, file in scripts.items() if number > version]
        try:
            connection.executescript(
                "\n;".join(["BEGIN IMMEDIATE", *due, f"PRAGMA user_version = {latest}", "COMMIT"])
            )
        except sqlite3.Error as error:
            connection.rollback()
            if not version:
                raise
            raise SetupError(
                f"The database {path} could not be upgraded ({error}) and is unchanged."
            ) from error


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """0 for an empty database. One that this release cannot open is refused."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if tables and not (version and "matches" in tables):
        raise SetupError(
            f"The database {path} belongs to another program, so check its name and DATABASE_PATH."
        )
    if version > max(_scripts()):
        raise SetupError(
            f"The database {path} comes from a newer release, so upgrade the bot to open it."
        )
    return version


def _scripts() -> dict[int, Path]:
    files = sorted(resources.folder("migrations").glob("[0-9]*.sql"))
    return {int(file.name.partition("_")[0]): file for file in files}


def _make_private(path: Path) -> None:
    """The files that SQLite makes later take their mode from the database."""
    for file in files_of(path):
        with suppress(OSError):  # it is absent, or its disk has no modes, which `doctor` reports
            file.chmod(file.stat().st_mode & 0o700)
