"""`backgammon-bot run`"""

import argparse
import logging

from bot.app import create_bot
from bot.chat.launch import checked_token, launch, start_log
from bot.cli.after_restore import erase_again, take_up_matches
from bot.runtime.settings import Settings
from bot.runtime.storage.inspection import is_unused
from bot.runtime.storage.rotation import DailyBackups

log = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Settings come from the environment or .env; .env.example lists them."


def run(args: argparse.Namespace) -> int:
    bot = create_bot()
    token = checked_token(bot.settings)
    start_log(bot.settings)
    if is_unused(bot.settings.database_path):
        log.warning("%s", empty_database(bot.settings))
    if people := erase_again(bot.settings):  # a restore was cut short, or made by hand
        log.info("The database is from a backup. People whom it had to erase again: %d.", people)
    take_up_matches(bot.settings.database_path)
    launch(bot, token)
    return 0


def empty_database(settings: Settings) -> str:
    opening = f"The database {settings.database_path.absolute()} is new and empty."
    if backups := DailyBackups.from_settings(settings).existing():
        return (
            f"{opening} An earlier one left backups, so to get its matches back stop the bot "
            f"and run `backgammon-bot restore {backups[max(backups)]}`."
        )
    return (
        f"{opening} That is right for a first start. If there should be matches in it, stop the "
        "bot, and check DATABASE_PATH and the folder that it starts in."
    )
