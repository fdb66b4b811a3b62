"""Opening, migrating and copying the database."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.runtime import resources
from bot.runtime.errors import SetupError
from bot.runtime.storage.backup import copy_database
from bot.runtime.storage.database import Database, StorageTrouble
from bot.runtime.storage.writer import writing_only_if


@pytest.fixture
async def path(tmp_path):
    """A database of this release, with one row in it."""
    database = Database(tmp_path / "new folder" / "bot.db")
    await database.open()
    await database.write("INSERT INTO players VALUES (1, 1, 'Alice')")
    await database.close()
    return database.path


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    folder = shutil.copytree(resources.folder("migrations"), tmp_path / "migrations")
    monkeypatch.setattr(resources, "folder", lambda _: folder)
    number = max(int(file.name[:4]) for file in folder.glob("*.sql"))

    def add(*scripts):
        for offset, script in enumerate(scripts, 1):
            (folder / f"{number + offset:04}_change.sql").write_text(script)
        return number + len(scripts)

    return add


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return [*sorted(connection.iterdump()), *connection.execute("PRAGMA user_version")]


async def test_commits_are_durable(path, monkeypatch):
    """SQLite's own default depends on how it was built, so here it is one that loses commits."""
    connect = sqlite3.connect

    def careless(*args, **kwargs):
        connection = connect(*args, **kwargs)
        connection.execute("PRAGMA synchronous = OFF")
        return connection

    query(path, "PRAGMA journal_mode = DELETE")
    monkeypatch.setattr(sqlite3, "connect", careless)
    database = Database(path)
    await database.open()

    async def unflushed():
        async with database.transaction(durable=False) as tx:
            return (await tx.execute("PRAGMA synchronous"))[0][0]

    relaxed = [await unflushed()]
    async with database.transaction() as tx:
        pragmas = [(await tx.execute(f"PRAGMA {n}"))[0][0] for n in ("journal_mode", "synchronous")]
    relaxed.append(await unflushed())
    ((alone,),) = await database.write("PRAGMA synchronous")
    await database.close()
    assert (relaxed, pragmas, alone) == ([1, 1], ["wal", 2], 2)


async def test_transactions_do_not_interleave_and_readers_see_only_commits(path):
    database = Database(path)
    await database.open()

    async def fail():
        async with database.transaction() as tx:
            await tx.execute("INSERT INTO players VALUES (2, 1, 'Ghost')")
            assert len(await database.rows("SELECT * FROM players")) == 1
            raise ZeroDivisionError

    added = database.write("INSERT INTO players VALUES (3, 1, 'Bob')")
    failure, _ = await asyncio.gather(fail(), added, return_exceptions=True)
    await database.close()
    assert isinstance(failure, ZeroDivisionError)
    assert query(path, "SELECT name FROM players") == [("Alice",), ("Bob",)]


async def test_a_migration_is_preceded_by_a_backup(path, next_release):
    before = dump(path)
    version = next_release("ALTER TABLE players ADD COLUMN motto TEXT; -- no final newline")
    database = Database(path)
    await database.open()
    await database.close()
    assert query(path, "PRAGMA user_version") == [(version,)]
    assert query(path, "SELECT name, motto FROM players") == [("Alice", None)]
    assert dump(f"{path}.before-version-{version}") == before


async def test_a_failed_migration_rolls_back_with_those_before_it(path, next_release):
    before = dump(path)
    next_release("DELETE FROM players;", "CREATE TABLE extra (a); SELECT nonsense;")
    with pytest.raises(SetupError, match="is unchanged"):
        await Database(path).open()
    assert dump(path) == before


async def test_a_database_from_a_newer_release_is_refused_untouched(path):
    query(path, "PRAGMA user_version = 9999")
    before = path.read_bytes()
    with pytest.raises(SetupError, match="newer release"):
        await Database(path).open()
    assert path.read_bytes() == before


@pytest.mark.parametrize("kind", ["a text file", "another program's", "a folder", "under a file"])
async def test_what_is_not_our_database_is_refused_untouched(tmp_path, kind):
    file = tmp_path / "thing"
    if kind == "another program's":
        query(file, "CREATE TABLE theirs (a)")
    else:
        file.write_text("Some notes that matter to somebody. " * 10)
    before = file.read_bytes()
    path = {"a folder": tmp_path, "under a file": file / "bot.db"}.get(kind, file)
    with pytest.raises(SetupError, match="DATABASE_PATH"):
        await Database(path).open()
    assert file.read_bytes() == before


def test_a_backup_never_replaces_the_database(path):
    with pytest.raises(SetupError, match="file of its own"):
        copy_database(path, path.parent / ".." / path.parent.name / path.name)
    with pytest.raises(SetupError, match="could not be written"):
        copy_database(path, path.parent / "missing" / "copy.db")
    assert query(path, "SELECT name FROM players") == [("Alice",)]


async def test_queued_statements_run_in_order_and_fail_as_one(path):
    database = Database(path)
    await database.open()
    try:
        async with database.transaction() as tx:
            tx.queue_many("INSERT INTO players VALUES (1, ?, 'Bob')", [(2,), (3,)])
            assert (await tx.execute("SELECT count(*) FROM players"))[0][0] == 3
            tx.queue("DELETE FROM players WHERE server_id = 3")
        with pytest.raises(sqlite3.IntegrityError):
            async with database.transaction() as tx:
                tx.queue("DELETE FROM players WHERE name = 'Alice'")
                tx.queue("INSERT INTO players VALUES (1, 2, 'Twice')")
                tx.after_commit.append(pytest.fail)
        await database.write("INSERT INTO players VALUES (2, 2, 'Carol')")
    finally:
        await database.close()
    assert query(path, "SELECT name FROM players ORDER BY 1") == [("Alice",), ("Bob",), ("Carol",)]


async def test_the_log_is_emptied_in_turn_with_the_writes(path):
    database = Database(path)
    await database.open()
    async with database.transaction() as tx:
        await tx.execute("INSERT INTO players VALUES (2, 1, 'Bob')")
        emptied = asyncio.create_task(database.empty_log())
        done, _ = await asyncio.wait([emptied], timeout=0.2)
    outcome = (done, await emptied, path.with_name(f"{path.name}-wal").stat().st_size)
    await database.close()
    assert outcome == (set(), True, 0)


@pytest.fixture
async def database(path):
    database = Database(path)
    await database.open()
    yield database
    await database.close()


@pytest.fixture
def statements(monkeypatch):
    """Every statement that reaches SQLite. List this before `database`."""
    seen, connect = [], sqlite3.connect

    def traced(*args, **kwargs):
        connection = connect(*args, **kwargs)
        connection.set_trace_callback(seen.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    return seen


async def add(database, player_id, done, durable=True):
    async with database.transaction(durable=durable, shared=True) as tx:
        tx.queue("INSERT INTO players VALUES (?, 2, 'First')", (player_id,))
        tx.queue("INSERT INTO players VALUES (?, 1, 'Second')", (player_id,))
        tx.after_commit.append(lambda: done.append(player_id))


def stored(database):
    return [row[0] for row in query(database.path, "SELECT player_id FROM players ORDER BY 1")]


@pytest.mark.parametrize(("durable", "level"), [(True, "FULL"), (False, "NORMAL")])
async def test_a_shared_commit_is_durable_if_any_of_its_parts_is(
    statements, database, durable, level
):
    done = []
    statements.clear()
    await asyncio.gather(*(add(database, n, done, durable and n == 3) for n in (2, 3, 4)))
    others = [sql for sql in statements if not sql.startswith("INSERT")]
    assert others == [f"PRAGMA synchronous = {level}", "BEGIN IMMEDIATE", "COMMIT"]
    assert (done, stored(database)) == ([2, 3, 4], [1, 2, 2, 3, 3, 4, 4])


@pytest.mark.parametrize("then", ["a move", "the end"])
async def test_a_record_that_need_not_be_durable_waits_for_another_commit(
    statements, database, then
):
    database.delay_commits(3600)
    done = []
    statements.clear()
    record = asyncio.create_task(add(database, 2, done, durable=False))
    await asyncio.wait([record], timeout=0.05)
    assert not statements
    await (add(database, 3, done) if then == "a move" else database.close())
    await record
    assert statements.count("COMMIT") == 1
    assert 2 in done and 2 in stored(database)


async def test_a_record_that_nothing_joins_is_committed_after_the_delay(database):
    done = []
    database.delay_commits(0.001)
    for player_id in (2, 3):
        await add(database, player_id, done, durable=False)
    assert (done, stored(database)) == ([2, 3], [1, 2, 2, 3, 3])


async def test_no_part_of_a_shared_commit_fails_for_another(database):
    done = []

    async def refused():
        with writing_only_if(lambda: 1 / 0):
            await add(database, 3, done)

    async def faulty_afterwards():
        async with database.transaction(shared=True) as tx:
            tx.after_commit.append([].pop)

    parts = add(database, 2, done), add(database, 1, done), refused(), faulty_afterwards()
    outcomes = await asyncio.gather(*parts, add(database, 4, done), return_exceptions=True)
    kinds = [outcome and type(outcome) for outcome in outcomes]
    assert kinds == [None, sqlite3.IntegrityError, ZeroDivisionError, IndexError, None]
    assert (done, stored(database)) == ([2, 4], [1, 2, 2, 4, 4])


async def test_a_locked_database_refuses_a_whole_shared_commit_after_one_wait(statements, database):
    done = []
    await database.write("PRAGMA busy_timeout = 1")
    with closing(sqlite3.connect(database.path, isolation_level=None)) as intruder:
        intruder.execute("BEGIN EXCLUSIVE")
        statements.clear()
        parts = (add(database, n, done) for n in (2, 3))
        outcomes = await asyncio.gather(*parts, return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [StorageTrouble] * 2
    assert statements.count("BEGIN IMMEDIATE") == 1
    await add(database, 4, done)
    assert (done, stored(database)) == ([4], [1, 4, 4])


async def test_a_shared_commit_waits_for_the_turn_and_leaves_out_what_was_cancelled(database):
    done = []
    async with database.transaction() as tx:
        await tx.execute("DELETE FROM players")
        first, second = (asyncio.create_task(add(database, n, done)) for n in (2, 3))
        finished, _ = await asyncio.wait([first, second], timeout=0.05)
        first.cancel()
    await second
    assert (finished, done, stored(database)) == (set(), [3], [3, 3])


async def test_a_shared_transaction_that_reads_holds_off_the_others(database):
    done = []
    with pytest.raises(ZeroDivisionError):
        async with database.transaction(shared=True) as tx:
            tx.queue("DELETE FROM players")
            assert not await tx.execute("SELECT * FROM players")
            other = asyncio.create_task(add(database, 2, done))
            finished, _ = await asyncio.wait([other], timeout=0.05)
            raise ZeroDivisionError
    await other
    assert (finished, stored(database)) == (set(), [1, 2, 2])
