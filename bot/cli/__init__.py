"""The `backgammon-bot` command. Each subcommand is the module of the same name."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bot import __version__
from bot.backgammon.rules import Refusal
from bot.runtime.errors import SetupError

COMMANDS = {
    "run": "run the Discord bot",
    "play": "play a match in the terminal",
    "moves": "list the legal plays of a position, or read one",
    "hint": "rank the plays of a position, or give the cube action",
    "render": "draw a position as a PNG",
    "replay": "check match files against the rules",
    "analyze": "review a match file with the engine",
    "doctor": "check the set-up and say what to put right, also while the bot runs",
    "health": "say only whether the bot is running and connected",
    "backup": "copy the database, also while the bot runs",
    "restore": "put a backup in the database's place, and keep what it replaces",
    "forget": "delete the data of a server that removed the bot, or of a person who asks",
}


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="backgammon-bot",
        description="Backgammon with friends on Discord. With no command, runs the bot if "
        "DISCORD_TOKEN is set, and otherwise a match in the terminal.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Loading only the chosen module keeps discord.py and Pillow out of the quick commands.
        if name == chosen:
            import_module(f"bot.cli.{name}").add_arguments(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    args = _parser(words[0] if words else None).parse_args(words)
    try:
        status: int = import_module(f"bot.cli.{args.command or 'first_run'}").run(args)
        sys.stdout.flush()
    except (Refusal, SetupError) as problem:
        print(problem, file=sys.stderr)
        return 2 if isinstance(problem, SetupError) else 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
