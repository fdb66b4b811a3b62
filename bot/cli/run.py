"""`backgammon-bot run`"""

import argparse

from bot.app import create_bot
from bot.chat.launch import launch
from bot.errors import SetupError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment or .env; .env.example lists them."


def run(args: argparse.Namespace) -> int:
    bot = create_bot()
    if not bot.settings.token:
        raise SetupError(
            "DISCORD_TOKEN is not set, so put your bot's token from "
            "https://discord.com/developers/applications in the environment or in .env."
        )
    launch(bot)
    return 0
