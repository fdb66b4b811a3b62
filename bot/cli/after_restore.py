"""Brings a database from a backup into line with what has happened since."""

import asyncio
from pathlib import Path

from bot.cli.offline import offline
from bot.runtime.errors import SetupError
from bot.runtime.settings import Settings
from bot.runtime.storage.erasures import Erasure, list_in, listed_in, recorded_in
from bot.runtime.storage.restore import restored_mark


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
    async with offline(database) as (_, features):
        return await features.privacy.erase_again(missed)


def take_up_matches(database: Path) -> None:
    """If the database has just been restored, end its chouettes and show every other board."""
    if restored_mark(database).exists():
        asyncio.run(_take_up(database))
        restored_mark(database).unlink()


async def _take_up(database: Path) -> None:
    async with offline(database) as (core, _):
        # A match may have ended since the backup, and shown its seed. That tells a player nothing
        # while each roll needs the ID of an action yet to come. But a chouette also rolls when a
        # member stays silent, from an ID that is known already.
        await core.moderation.end_chouettes()
        await core.boards.show_all_again()
