"""`backgammon-bot restore FILE`"""

import argparse
from pathlib import Path

from bot.cli.after_restore import erase_again
from bot.narration.words import count
from bot.runtime.settings import load_settings
from bot.runtime.storage.restore import restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="the backup, which is left as it is"
    )
    parser.epilog = "Stop the bot first."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    kept = restore(args.file, settings.database_path)
    print(f"Restored {settings.database_path} from {args.file}.")
    if people := erase_again(settings):
        print(f"Erased {count(people, 'person', 'people')} again, who had asked since the backup.")
    if kept:
        days = settings.days_copies_last
        print(f"The database that it replaced is kept for {days} days as {kept}.")
    return 0
