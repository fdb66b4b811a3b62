"""Deletes all that is stored about one server. It reads the schema, so no table is overlooked."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.runtime.errors import SetupError
from bot.runtime.storage.inspection import tables_of_servers
from bot.runtime.storage.lock import sole_process
from bot.runtime.storage.schema import migrate

_REFERENCES = """
    SELECT t.name, group_concat(k."from"),
           group_concat(coalesce(k."to", (
               SELECT name FROM pragma_table_info(:parent) WHERE pk = k.seq + 1)))
    FROM sqlite_master t, pragma_foreign_key_list(t.name) k
    WHERE t.type = 'table' AND k."table" = :parent AND t.name <> :parent GROUP BY t.name, k.id"""


def delete_server(path: Path, server_id: int) -> None:
    try:
        with sole_process(path):
            migrate(path)
            with closing(sqlite3.connect(path)) as connection, connection:
                connection.execute("PRAGMA secure_delete = ON")
                for table in tables_of_servers(connection):
                    _delete(connection, table, f"server_id = {server_id:d}")
                connection.execute("DELETE FROM deadlines WHERE clock = ?", (server_id,))
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Nothing was deleted, since {path} cannot be used ({error}).") from error


def _delete(connection: sqlite3.Connection, table: str, condition: str) -> None:
    """Delete the rows that meet `condition`, and the rows that refer to them."""
    for child, columns, keys in connection.execute(_REFERENCES, {"parent": table}).fetchall():
        _delete(connection, child, f"({columns}) IN (SELECT {keys} FROM {table} WHERE {condition})")
    connection.execute(f"DELETE FROM {table} WHERE {condition}")
