import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.runtime.storage.schema import migrate
from bot.runtime.values.zones import zone_name

RELEASED = Path(__file__).parents[2] / "chat/releases/4af8594.db"
MENDED = {
    "Etc/GMT+3": "UTC+3",
    "Etc/GMT-5": "UTC-5",
    "Etc/GMT+12": "UTC+12",
    "Etc/GMT-14": "UTC+14",
    "EST": "America/New_York",
    "Europe/Berlin": "Europe/Berlin",
}


def test_an_upgrade_gives_each_server_the_zone_that_it_typed(tmp_path):
    path = shutil.copy(RELEASED, tmp_path / "bot.db")
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            "INSERT INTO servers (server_id, length, time_limit, channels, time_zone)"
            " VALUES (?, 5, 600, '[]', ?)",
            enumerate(MENDED, 1),
        )
    migrate(path)
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute(
            "SELECT time_zone FROM servers WHERE server_id < 99 ORDER BY server_id"
        )
        assert [zone_name(zone) for (zone,) in rows] == list(MENDED.values())
