"""Remembers erasures outside the database too, so that no restore undoes one.

A database's table holds the erasures that it has been through. The list in a file holds all that
ever were. What is on the list and not in the table has yet to be done to that database.
"""

import hashlib
import os
import re
import secrets
import sqlite3
from collections.abc import Collection, Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, Self

from bot.runtime.storage.transaction import Transaction

_LINE = re.compile(rb"([0-9a-f]{16}) ([0-9a-f]{64})")


class Erasure(NamedTuple):
    id: str
    """Tells apart the erasures of someone who came back in between."""
    fingerprint: str
    """A hash of the person's ID, which can only be matched against an ID that is known."""

    @classmethod
    def of(cls, player_id: int) -> Self:
        return cls(secrets.token_hex(8), _fingerprint(player_id))


def _fingerprint(player_id: int) -> str:
    return hashlib.sha256(b"erased %d" % player_id).hexdigest()


def list_in(folder: Path, database: Path) -> Path:
    return folder / f"{database.stem}-erasures.txt"


def record(tx: Transaction, erasures: Iterable[Erasure]) -> None:
    tx.queue_many("INSERT OR IGNORE INTO erasures VALUES (?, ?)", list(erasures))


def recorded_in(database: Path) -> set[Erasure]:
    """Return the erasures that a database has been through: none, if it cannot be read."""
    if not database.is_file():
        return set()
    try:
        with closing(sqlite3.connect(database)) as connection:
            return {Erasure(*row) for row in connection.execute("SELECT * FROM erasures")}
    except sqlite3.Error:
        return set()


def listed_in(files: Iterable[Path]) -> set[Erasure]:
    lines = (line for file in files if file.is_file() for line in _LINE.findall(file.read_bytes()))
    return {Erasure(number.decode(), fingerprint.decode()) for number, fingerprint in lines}


def add_to_list(file: Path, erasures: set[Erasure]) -> None:
    if new := erasures - listed_in([file]):
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
        with file.open("a", encoding="ascii") as lines:
            lines.writelines(f"\n{each.id} {each.fingerprint}" for each in new)
            lines.flush()
            os.fsync(lines)


def people_in(database: Path, erasures: Collection[Erasure]) -> dict[int, list[Erasure]]:
    """Find whose erasures these are. It tries every stored number, so no table is overlooked."""
    wanted: dict[str, list[Erasure]] = {}
    for erasure in erasures:
        wanted.setdefault(erasure.fingerprint, []).append(erasure)
    found = {}
    with closing(sqlite3.connect(database)) as connection:
        columns = connection.execute(
            """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
               WHERE t.type = 'table'"""
        )
        for table, column in columns.fetchall():
            numbers = f"""SELECT DISTINCT "{column}" FROM "{table}"
                          WHERE typeof("{column}") = 'integer'"""
            for (number,) in connection.execute(numbers):
                if theirs := wanted.get(_fingerprint(number)):
                    found[number] = theirs
    return found
