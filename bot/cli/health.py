"""`backgammon-bot health`: the first line of `doctor`, quick enough for a container's check."""

import argparse

from bot.runtime.errors import SetupError
from bot.runtime.health import State, describe, read_health
from bot.runtime.settings import load_settings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It exits with 1 unless the bot is running and connected."


def run(args: argparse.Namespace) -> int:
    try:
        health = read_health(load_settings().database_path)
    except OSError as error:
        raise SetupError(f"{error}, so run this as the bot's user.") from error
    print(describe(health))
    return 0 if health.state is State.CONNECTED else 1
