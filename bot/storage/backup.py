"""Copies of the database, safe to take while the bot is writing to it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import SetupError


def copy_database(source: Path, target: Path) -> None:
    """The copy is one self-contained file, and takes its name only when it is whole."""
    if not source.is_file():
        raise SetupError(f"There is no database at {source}, so check DATABASE_PATH.")
    in_use = {Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm", ".lock")}
    if target.resolve() in in_use:
        raise SetupError("The backup needs a file of its own, apart from the database.")
    draft = Path(f"{target}.part")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)  # it holds the dice seeds of open matches
        try:
            with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(draft)) as new:
                old.backup(new)
                new.execute("PRAGMA journal_mode = DELETE")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"The backup {target} could not be written ({reason}).") from error
