"""`backgammon-bot backup FILE`"""

import argparse
from pathlib import Path

from bot.runtime.errors import SetupError
from bot.runtime.settings import load_settings
from bot.runtime.storage.backup import copy_database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="where to write the copy")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")


def run(args: argparse.Namespace) -> int:
    if args.file.exists() and not args.force:
        raise SetupError(f"{args.file} exists, so choose another name or add --force.")
    source = load_settings().database_path
    copy_database(source, args.file)
    print(f"Copied {source} to {args.file}.")
    return 0
