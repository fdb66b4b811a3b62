"""Brings a database up to date with the numbered files in `migrations/`."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path

from bot import resources
from bot.errors import SetupError
from bot.storage.backup import copy_database

log = logging.getLogger(__name__)


def migrate(path: Path) -> None:
    """Applies all that are due or none of them, after a backup."""
    scripts = {
        int(file.name.partition("_")[0]): file
        for file in sorted(resources.folder("migrations").glob("[0-9]*.sql"))
    }
    latest = max(scripts)
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version == latest:
            return
        if version > latest:
            raise SetupError(
                f"The database {path} comes from a newer release, so upgrade the bot to open it."
            )
        if version:
            backup = Path(f"{path}.before-version-{latest}")
            copy_database(path, backup)
            log.info("Upgrading the database. The old one is kept as %s", backup)
        elif connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise SetupError(
                f"The database {path} belongs to another program, so choose another DATABASE_PATH."
            )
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
