"""Checked copies of the database, safe to take while the bot is writing to it."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.runtime.errors import SetupError

_ROOM_FOR_MOVES = 20 * 2**20


class Damaged(SetupError):
    def __init__(self, path: Path, reason: object) -> None:
        super().__init__(
            f"{path} is damaged or is no database ({reason}), so check its name, "
            "or go back to an earlier backup with `backgammon-bot restore FILE`."
        )


def files_of(database: Path) -> list[Path]:
    """Return the paths of the database, its log, the log's index and the lock, present or not."""
    return [Path(f"{database.resolve()}{suffix}") for suffix in ("", "-wal", "-shm", ".lock")]


def kept_copy(database: Path, event: str) -> Path:
    """Return the path of the copy that is kept from before an upgrade or a restore."""
    return Path(f"{database.resolve()}.before-{event}")


def copy_database(source: Path, target: Path) -> None:
    """Copy a database to one file, which takes its name only when it is whole and sound."""
    if not source.is_file():
        raise SetupError(f"There is no database at {source}, so check DATABASE_PATH.")
    if target.resolve() in files_of(source):
        raise SetupError("The backup needs a file of its own, apart from the database.")
    draft = Path(f"{target}.part")
    try:
        draft.unlink(missing_ok=True)
        if shutil.disk_usage(target.parent).free < room_to_copy(source):
            raise SetupError(f"The disk is too full for the backup {target}, so free some space.")
        draft.touch(mode=0o600)  # it holds the dice seeds of open matches
        try:
            # Copying rows, not pages, leaves behind any scraps of erased ones between them.
            with closing(sqlite3.connect(source)) as old:
                old.execute("VACUUM INTO ?", (str(draft.absolute()),))
            with closing(sqlite3.connect(draft)) as new:
                require_sound(new, source)
            with draft.open("r+b") as file:
                os.fsync(file)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.OperationalError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise SetupError(f"The backup {target} could not be written ({reason}).") from error
    except sqlite3.DatabaseError as error:
        raise Damaged(source, error) from error


def room_to_copy(database: Path) -> int:
    """Return the free bytes that a copy needs. A backup that filled the disk would stop play."""
    return _ROOM_FOR_MOVES + sum(f.stat().st_size for f in files_of(database)[:2] if f.exists())


def require_sound(connection: sqlite3.Connection, path: Path) -> None:
    """SQLite opens a database without reading its rows, so damage goes unnoticed."""
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise Damaged(path, verdict.splitlines()[-1])


def empty_log(database: Path, patience: float = 0.1) -> bool:
    """Empty the write-ahead log, which may hold erased data. Return False if a reader prevents it.

    Writes wait while this does, so it gives up after `patience` seconds.
    """
    with closing(sqlite3.connect(database, timeout=patience)) as connection:
        busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy
