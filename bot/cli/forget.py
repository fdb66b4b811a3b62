"""`backgammon-bot forget SERVER_ID`"""

import argparse

from bot.runtime.errors import SetupError
from bot.runtime.settings import load_settings
from bot.runtime.storage.backup import empty_log
from bot.runtime.storage.inspection import matches_by_server
from bot.runtime.storage.server_data import delete_server

_WAIT_FOR_READERS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("server", type=int, metavar="SERVER_ID", help="as `doctor` lists it")
    parser.add_argument("--yes", action="store_true", help="delete, and not just say what would be")
    parser.epilog = "Stop the bot first."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    path = settings.database_path
    matches = matches_by_server(path).get(args.server)
    if matches is None:
        raise SetupError(f"{path} holds nothing about the server {args.server}.")
    what = f"the ratings, settings and {matches:,} challenges and matches of server {args.server}"
    if not args.yes:
        print(f"This would delete {what}. To do so, stop the bot and add --yes.")
        return 0
    delete_server(path, args.server)
    print(f"Deleted {what}. The bot's backups drop them within {settings.days_copies_last} days.")
    # SQLite removes the log by itself only if nothing else has the database open.
    if not empty_log(path, patience=_WAIT_FOR_READERS):
        raise SetupError(
            f"Another program is reading {path}, so a copy stays in its -wal file "
            "until you close that program and start the bot."
        )
    return 0
