"""`backgammon-bot forget SERVER_ID`, and `backgammon-bot forget --person USER_ID`"""

import argparse
import asyncio
from pathlib import Path

from bot.cli.offline import offline
from bot.runtime.errors import SetupError
from bot.runtime.settings import load_settings
from bot.runtime.storage.backup import empty_log
from bot.runtime.storage.erasures import Erasure, people_in
from bot.runtime.storage.inspection import matches_by_server
from bot.runtime.storage.server_data import delete_server

_WAIT_FOR_READERS = 5
_SMALLEST_DISCORD_ID = 10**16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    whom = parser.add_mutually_exclusive_group(required=True)
    whom.add_argument(
        "server", type=int, nargs="?", metavar="SERVER_ID", help="as `doctor` lists it"
    )
    whom.add_argument(
        "--person", type=int, metavar="USER_ID", help="erase one person, as their /privacy would"
    )
    parser.add_argument("--yes", action="store_true", help="delete, and not just say what would be")
    parser.epilog = "Stop the bot first."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    path = settings.database_path
    is_person = args.person is not None
    what = _data_of_person(path, args.person) if is_person else _data_of_server(path, args.server)
    if not args.yes:
        print(f"This would delete {what}. To do so, stop the bot and add --yes.")
        return 0
    if is_person:
        asyncio.run(_erase(path, args.person))
    else:
        delete_server(path, args.server)
    print(f"Deleted {what}. The bot's backups drop them within {settings.days_copies_last} days.")
    # SQLite removes the log by itself only if nothing else has the database open.
    if not empty_log(path, patience=_WAIT_FOR_READERS):
        raise SetupError(
            f"Another program is reading {path}, so a copy stays in its -wal file "
            "until you close that program and start the bot."
        )
    return 0


def _data_of_server(path: Path, server_id: int) -> str:
    matches = matches_by_server(path).get(server_id)
    if matches is None:
        raise SetupError(f"{path} holds nothing about the server {server_id}.")
    return f"the ratings, settings and {matches:,} challenges and matches of server {server_id}"


def _data_of_person(path: Path, user_id: int) -> str:
    if user_id < _SMALLEST_DISCORD_ID:
        raise SetupError(f"{user_id} is not a Discord user ID, which has 17 digits or more.")
    if not (matches_by_server(path) and people_in(path, [Erasure.of(user_id)])):
        raise SetupError(f"{path} holds nothing about the person {user_id}.")
    return f"the names, ratings, preferences and progress of person {user_id}"


async def _erase(path: Path, user_id: int) -> None:
    async with offline(path) as (_, features):
        await features.privacy.erase(user_id, None)
