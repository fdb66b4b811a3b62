import sys

import pytest

from tests.loopback.pair import Onlooker, Pair
from tests.loopback.payloads import Person
from tests.loopback.process import CHECKOUT, Process, start
from tests.loopback.server import Loopback

ALICE, BOB = Person(11), Person(12)


@pytest.fixture(autouse=True)
def forked(monkeypatch):
    if sys.platform == "linux":
        from tests.loopback.forked import Forked

        monkeypatch.setenv("PYTHONPATH", str(CHECKOUT))
        monkeypatch.setattr("tests.loopback.process.start", Forked)


@pytest.fixture
async def discord():
    async with Loopback() as server:
        yield server


@pytest.fixture
def launch(discord, tmp_path, monkeypatch):
    """Starts a process. Any still running when the test ends is killed.

    One started `afresh` is a new interpreter, with its own imports, hash seed and exit handlers.
    """
    started = []

    def launch(*command, port=discord.port, afresh=False, **settings):
        with monkeypatch.context() as patch:
            if afresh:
                patch.setattr("tests.loopback.process.start", start)
            started.append(Process(port, tmp_path, ("bot", *(command or ["run"])), **settings))
        return started[-1]

    yield launch
    for process in started:
        process.kill()
    assert [process.log for process in started if process.errors] == []


@pytest.fixture
def onlooker(tmp_path):
    onlooker = Onlooker(tmp_path)
    yield onlooker
    onlooker.look_away()


@pytest.fixture
def seat(discord, onlooker):
    """Two players in a new channel. With no cube, each of their turns is one move."""

    def seat(server=1, opponent=BOB, cube=False, **terms):
        channel = discord.add_channel(server)
        return Pair(discord, onlooker, channel, (ALICE, opponent), cube=cube, **terms)

    return seat
