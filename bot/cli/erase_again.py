"""Repeats the erasures that a database has missed, because it comes from a backup."""

import asyncio
from pathlib import Path

from bot.app import real_time
from bot.backgammon.engine import Engine
from bot.features.services import Features
from bot.matches.core import Core
from bot.runtime.errors import SetupError
from bot.runtime.settings import Settings
from bot.runtime.storage.erasures import Erasure, list_in, listed_in, recorded_in


def erase_again(settings: Settings) -> int:
    """Return how many people were erased again. The bot must not be running."""
    database = settings.database_path
    try:
        listed = listed_in(list_in(each, database) for each in (database.parent, settings.backups))
    except OSError as error:
        raise SetupError(f"The list of erasures cannot be read ({error}).") from error
    missed = listed - recorded_in(database)
    return asyncio.run(_erase(database, missed)) if missed else 0


async def _erase(database: Path, missed: set[Erasure]) -> int:
    core = Core(database, Engine(), real_time())
    privacy = Features(core).privacy
    await core.open()
    try:
        return await privacy.erase_again(missed)
    finally:
        await core.close()
