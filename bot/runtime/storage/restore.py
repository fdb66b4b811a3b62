"""Puts a backup in the database's place."""

import os
from itertools import count
from pathlib import Path

from bot.runtime.errors import SetupError
from bot.runtime.storage.backup import copy_database, files_of, kept_copy
from bot.runtime.storage.erasures import add_to_list, list_in, listed_in, recorded_in
from bot.runtime.storage.inspection import is_unused
from bot.runtime.storage.lock import sole_process


def restore(backup: Path, database: Path) -> Path | None:
    """Returns where the database that it replaced is kept. Nothing changes if it is refused."""
    if not backup.is_file():
        raise SetupError(f"There is no backup at {backup}.")
    if backup.resolve() in files_of(database):
        raise SetupError(f"{backup} is the database itself, so name a backup of it.")
    if is_unused(backup):
        raise SetupError(f"{backup} never held a match, so name another backup.")
    our_list, its_list = (list_in(each.parent, database) for each in (database, backup))
    database = database.resolve()
    if database.is_dir():
        raise SetupError(f"{database} is a folder, so check DATABASE_PATH.")
    incoming = kept_copy(database, "restore-incoming")  # so that one left by a crash expires
    try:
        database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with sole_process(database):
            copy_database(backup, incoming)
            add_to_list(our_list, listed_in([its_list]))
            kept = _set_aside(database)
            restored_mark(database).touch(mode=0o600)
            incoming.replace(database)
            if kept:  # a crash may have kept its last erasure off the list
                add_to_list(our_list, recorded_in(kept))
    except OSError as error:
        raise SetupError(f"{database} could not be replaced ({error.strerror}).") from error
    return kept


def restored_mark(database: Path) -> Path:
    """Return the file that tells the next start of a restore."""
    return Path(f"{database.resolve()}.restored")


def _set_aside(database: Path) -> Path | None:
    """Moves it without reading it, since it may be damaged, and its write-ahead log with it."""
    names = (kept_copy(database, f"restore-{number}") for number in count(1))
    kept = next(name for name in names if not any(file.exists() for file in files_of(name)))
    for old, new in zip(files_of(database)[:3], files_of(kept), strict=False):
        if old.exists():
            os.utime(old)  # its days are counted from now
            old.replace(new)
    return kept if kept.exists() else None
