"""Keeps a second process off the database, where it would answer every command twice."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.runtime.errors import SetupError

_PATIENCE = 0.1
"""Seconds. `is_in_use` holds the lock for a moment, which must not fail a start."""


@contextmanager
def sole_process(database: Path) -> Iterator[None]:
    """Keep other processes from using the database.

    The system drops the lock however the process ends, so the file is never stale.
    """
    lock = _lock_of(database)
    try:
        lock.acquire(timeout=_PATIENCE)
    except Timeout:
        raise SetupError(
            f"Another copy of the bot is using {database}, so stop it first "
            "or give this one its own DATABASE_PATH."
        ) from None
    try:
        yield
    finally:
        lock.release()


def is_in_use(database: Path) -> bool:
    """Return whether another process holds the database's lock."""
    lock = _lock_of(database)
    if not Path(lock.lock_file).exists():
        return False
    try:
        with lock.acquire(blocking=False):
            return False
    except Timeout:
        return True


def _lock_of(database: Path) -> BaseFileLock:
    return FileLock(f"{database.resolve()}.lock", mode=0o600, thread_local=False)
