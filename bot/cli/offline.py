"""Opens the database for a change that is made while the bot is stopped."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.app import real_time
from bot.backgammon.engine import Engine
from bot.features.services import Features
from bot.matches.core import Core
from bot.matches.service.boards import BOARD, has_a_channel


@asynccontextmanager
async def offline(database: Path) -> AsyncIterator[tuple[Core, Features]]:
    """Yield the bot's services. The channels are shown what changed when the bot next starts."""
    core = Core(database, Engine(), real_time())
    core.events.store_as(BOARD, has_a_channel)
    features = Features(core)
    await core.open()
    try:
        yield core, features
    finally:
        await core.close()
