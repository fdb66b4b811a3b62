"""Keeps a second process off the database, where it would answer every command twice."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import SetupError

if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


@contextmanager
def sole_process(database: Path) -> Iterator[None]:
    """The system drops the lock however the process ends, so the file is never stale."""
    with Path(f"{database.resolve()}.lock").open("ab") as file:
        try:
            _lock(file.fileno())
        except OSError:
            raise SetupError(
                f"Another copy of the bot is using {database}, so stop it first "
                "or give this one its own DATABASE_PATH."
            ) from None
        yield
