import pytest

from tests.loopback.pair import Onlooker, Pair
from tests.loopback.payloads import Person
from tests.loopback.process import Process
from tests.loopback.server import Loopback

ALICE, BOB = Person(11), Person(12)


@pytest.fixture
async def discord():
    async with Loopback() as server:
        yield server


@pytest.fixture
def launch(discord, tmp_path):
    """Starts a process. Any still running when the test ends is killed."""
    started = []

    def launch(*command, port=discord.port, **settings):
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
