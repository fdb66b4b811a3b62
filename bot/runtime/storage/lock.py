"""Keeps a second process off the database, where it would answer every command twice."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.runtime.errors import SetupError


@contextmanager
def sole_process(database: Path) -> Iterator[None]:
    """Keep other processes from using the database.

    The system drops the lock however the process ends, so the file is never stale.
    """
    lock = FileLock(f"{database.resolve()}.lock", mode=0o600, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise SetupError(
            f"Another copy of the bot is using {database}, so stop it first "
            "or give this one its own DATABASE_PATH."
        ) from None
    try:
        yield
    finally:
        lock.release()
