import random

import pytest

from bot.backgammon import dice
from tests.simulation.server import Server
from tests.simulation.simulation import Simulation


@pytest.fixture
def wording():
    """Members choose their own words here, so there is no telling them from the bot's."""


@pytest.fixture
def seed():
    return 0


@pytest.fixture
async def simulation(club, seed, errors_logged, monkeypatch):
    secrets = random.Random(seed)
    monkeypatch.setattr(dice, "new_seed", lambda: secrets.randbytes(32))
    random.seed(seed)
    simulation = Simulation(Server(club, seed, monkeypatch), errors_logged)
    await club.env.settle()
    return simulation
