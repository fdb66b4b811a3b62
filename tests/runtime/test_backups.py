"""Checked copies, the daily rotation, restoring, and who may read the files."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.cli.run import empty_database
from bot.runtime.settings import Settings, load_settings
from bot.runtime.storage.backup import files_of, kept_copy
from bot.runtime.storage.rotation import DailyBackups, day_of
from bot.runtime.storage.schema import migrate

DAY = 86_400
NOW = time.time()
PATH = Path("data/backgammon.db")
BACKUPS = DailyBackups(PATH, Path("data/backups"), days_kept=3)


def run(sql, path=PATH):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def names(path=PATH):
    return [name for (name,) in run("SELECT name FROM players", path)]


def rename(name):
    run(f"UPDATE players SET name = '{name}'")


def damage(path=PATH):
    """Zeroes a page that SQLite does not read to open or copy the file."""
    ((page,),) = run("SELECT rootpage FROM sqlite_master WHERE name = 'actions'", path)
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def holders_of(name):
    return [f for f in Path("data").rglob("*") if f.is_file() and name.encode() in f.read_bytes()]


@pytest.fixture(autouse=True)
def database(home, migrated_file):
    """One that has had a match."""
    PATH.parent.mkdir()
    shutil.copy(migrated_file, PATH)
    run("PRAGMA journal_mode = WAL")
    run("DELETE FROM sqlite_sequence WHERE name = 'matches'")
    run("INSERT INTO sqlite_sequence VALUES ('matches', 1)")
    run("INSERT INTO players (player_id, server_id, name) VALUES (1, 1, 'Alice')")


def test_a_damaged_database_never_replaces_a_good_backup(capsys):
    assert main(["backup", "copy.db"]) == 0
    good = Path("copy.db").read_bytes()
    damage()
    assert main(["backup", "--force", "copy.db"]) == 2
    assert "is damaged" in capsys.readouterr().err
    assert Path("copy.db").read_bytes() == good and not Path("copy.db.part").exists()


def test_a_backup_holds_no_scraps_of_deleted_rows():
    with closing(sqlite3.connect(PATH)) as connection:
        connection.executescript("PRAGMA secure_delete = OFF; DELETE FROM players WHERE player_id")
    assert main(["backup", "data/copy.db"]) == 0
    assert holders_of("Alice") == [PATH]


def test_a_backup_leaves_room_on_the_disk_for_moves(monkeypatch, capsys):
    nearly_full = shutil.disk_usage(".")._replace(free=PATH.stat().st_size * 2)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    assert main(["backup", "copy.db"]) == 2
    assert "too full" in capsys.readouterr().err


def test_there_is_one_backup_a_day_and_a_few_are_kept():
    BACKUPS.folder.mkdir()
    hosts_own = BACKUPS.folder / "backgammon-2001-01-01.db"
    hosts_own.touch()
    for day in range(5):
        for when in ("Morning", "Evening"):
            rename(f"{when} {day}")
            BACKUPS.rotate(NOW + day * DAY)
    kept = [names(file) for file in BACKUPS.existing().values()]
    assert kept == [["Morning 2"], ["Morning 3"], ["Morning 4"]]
    assert hosts_own.exists()


@pytest.mark.parametrize(("days", "lasts"), [(3, 3), (0, 7)])
def test_an_erased_name_is_in_no_copy_after_the_stated_days(days, lasts):
    backups = DailyBackups.from_settings(Settings(backup_days=days))
    backups.rotate(NOW)
    assert len(backups.existing()) == bool(days)
    assert main(["backup", str(kept_copy(PATH, "version-2"))]) == 0
    assert main(["restore", str(kept_copy(PATH, "version-2"))]) == 0
    rename("Other")
    backups.rotate(NOW + (lasts - 1) * DAY)
    assert len(holders_of("Alice")) == 2 + bool(days)
    backups.rotate(time.time() + lasts * DAY)
    assert holders_of("Alice") == []


def test_the_last_good_backup_outlives_its_days_while_the_database_is_damaged(errors_logged):
    BACKUPS.rotate(NOW)
    BACKUPS.rotate(NOW + DAY)
    damage()
    BACKUPS.rotate(NOW + 30 * DAY)
    assert list(BACKUPS.existing()) == [day_of(NOW + DAY)]
    assert "is damaged" in errors_logged.pop().getMessage()


def test_an_empty_database_points_to_the_backups_of_a_lost_one_and_spares_them():
    BACKUPS.rotate(NOW)
    (backup,) = BACKUPS.existing().values()
    PATH.unlink()
    migrate(PATH)
    BACKUPS.rotate(NOW + 30 * DAY)
    assert list(BACKUPS.existing().values()) == [backup]
    assert f"restore {backup}`" in empty_database(load_settings())


def test_every_restore_keeps_what_it_replaces():
    assert main(["backup", "copy.db"]) == 0
    for number in (1, 2, 3):
        rename(f"Later {number}")
        assert main(["restore", "copy.db"]) == 0
        assert names() == ["Alice"]
    assert [names(kept_copy(PATH, f"restore-{n}")) for n in (1, 2, 3)] == [
        ["Later 1"], ["Later 2"], ["Later 3"]
    ]  # fmt: skip


def test_the_log_that_a_crash_left_goes_with_the_replaced_database(tmp_path):
    assert main(["backup", "copy.db"]) == 0
    with closing(sqlite3.connect(PATH, isolation_level=None)) as running:
        running.execute("UPDATE players SET name = 'Latest'")
        shutil.copytree("data", "crashed")
    shutil.copytree("crashed", "data", dirs_exist_ok=True)
    assert main(["restore", "copy.db"]) == 0
    assert names() == ["Alice"]
    assert main(["restore", str(kept_copy(PATH, "restore-1"))]) == 0
    assert names() == ["Latest"]


@pytest.mark.parametrize("harm", [damage, PATH.unlink, lambda: shutil.rmtree("data")])
def test_a_damaged_or_lost_database_can_be_restored(harm):
    assert main(["backup", "copy.db"]) == 0
    harm()
    assert main(["restore", "copy.db"]) == 0
    assert names() == ["Alice"] and run("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (Path.unlink, "no backup at"),
        (damage, "is damaged"),
        (lambda file: os.truncate(file, 8192), "is damaged"),
        (lambda file: os.truncate(file, 0), "never held a match"),
        (lambda file: file.write_text("Notes. " * 100), "is no database"),
        (lambda file: run("PRAGMA user_version = 9999", file), "newer release"),
        (lambda file: run("DROP TABLE matches", file), "another program"),
        (lambda file: file.unlink() or file.symlink_to(PATH), "the database itself"),
    ],
)
def test_a_bad_backup_is_refused_and_nothing_changes(spoil, words, capsys):
    assert main(["backup", "copy.db"]) == 0
    spoil(Path("copy.db"))
    rename("Latest")
    assert main(["restore", "copy.db"]) == 2
    assert words in capsys.readouterr().err
    assert names() == ["Latest"] and not list(PATH.parent.glob("*before*"))


def test_only_their_owner_can_read_the_files():
    PATH.chmod(0o644)  # as the first release left it
    migrate(PATH)
    BACKUPS.rotate(NOW)
    with closing(sqlite3.connect(PATH)) as running:
        running.execute("SELECT * FROM players")
        files = [*files_of(PATH)[:3], BACKUPS.folder, *BACKUPS.existing().values()]
        assert [file.stat().st_mode & 0o077 for file in files] == [0] * 5
