import gc
import logging
import os

import pytest

from bot.backgammon import dice
from bot.backgammon.rules import Dice
from bot.runtime.settings import Settings


def pytest_xdist_auto_num_workers():
    """Use one more than the cores, since tests of the real process spend much time waiting."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return (cores or 1) + 1


def pytest_collection_finish():
    """What is loaded by now stays, so the garbage collector need not walk it again.

    Collections are rare, so that most find a test's bot dead and free it in one pass.
    """
    gc.freeze()
    gc.set_threshold(500_000, 3)


@pytest.fixture(autouse=True)
def no_host_settings(monkeypatch):
    """A developer's own token must never take a test to the real Discord."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty working directory, away from any real .env and database."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def errors_logged():
    """Fails the test on any error logged that it does not take out of this list itself."""
    records = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = records.append
    logging.getLogger().addHandler(handler)
    yield records
    logging.getLogger().removeHandler(handler)
    assert [handler.format(record) for record in records] == []


@pytest.fixture
def rolls(monkeypatch):
    """`rolls(31, 66)` loads the next rolls. After them the dice are real, from a fixed seed."""
    loaded = []
    throw = dice.throw
    monkeypatch.setattr(dice, "new_seed", lambda: bytes(range(32)))
    monkeypatch.setattr(dice, "throw", lambda *args: loaded.pop(0) if loaded else throw(*args))
    return lambda *numbers: loaded.extend(Dice(*divmod(number, 10)) for number in numbers)
