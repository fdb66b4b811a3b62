"""Work that is the same in hundreds of tests, done once. Tests of that work do without it."""

import shutil
import threading
from contextlib import ExitStack

import pytest

from bot.backgammon.engine.worker import pool
from bot.backgammon.engine.worker.supervisor import Supervisor
from bot.runtime.storage import database
from bot.runtime.storage.schema import migrate


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "empty.db"
    migrate(path)
    return path


@pytest.fixture
def quick_database(migrated_file, monkeypatch):
    """A new database is a copy of a migrated one."""

    def copy_or_migrate(path):
        if not path.exists():
            shutil.copy(migrated_file, path)
        migrate(path)

    monkeypatch.setattr(database, "migrate", copy_or_migrate)


@pytest.fixture(scope="session")
def idle_workers():
    idle = []
    yield idle
    with ExitStack() as ending:
        for process in idle:
            ending.enter_context(process).kill()


@pytest.fixture
def reused_workers(idle_workers, monkeypatch):
    """An engine that closes leaves its idle processes to the next that has work."""

    class Reusing(Supervisor):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            self._working = threading.Lock()

        def run(self, *arguments):
            with self._working:
                with self._lock:
                    if self._process is None and not self._closed:
                        self._process = _take(idle_workers)
                return super().run(*arguments)

        def close(self):
            if self._working.acquire(blocking=False):
                with self._lock:
                    self._closed = True
                    process, self._process = self._process, None
                self._working.release()
                if process and process.poll() is None:
                    idle_workers.append(process)
            super().close()

    monkeypatch.setattr(pool, "Supervisor", Reusing)


def _take(processes):
    try:
        return processes.pop()
    except IndexError:
        return None
