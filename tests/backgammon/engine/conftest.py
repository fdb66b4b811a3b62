import asyncio

import pytest

from bot.backgammon.engine import Engine
from bot.backgammon.rules import Color


@pytest.fixture(scope="session")
def engine():
    """One worker serves every test that does it no harm."""
    shared = Engine(quick=True)
    yield shared
    asyncio.run(shared.close())


@pytest.fixture
async def own_engine():
    fresh = Engine(quick=True)
    yield fresh
    await fresh.close()


@pytest.fixture(params=Color, ids=lambda color: color.label)
def color(request):
    return request.param
