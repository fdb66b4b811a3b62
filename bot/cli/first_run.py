"""`backgammon-bot` with no command."""

import argparse
import os
import sys
from getpass import getpass
from importlib import import_module

from bot.cli import play
from bot.runtime.settings import load_settings, save_token

_WELCOME = """\
There is no DISCORD_TOKEN yet. To get one, open https://discord.com/developers/applications,
choose New Application, then Bot, then Reset Token, and set DISCORD_TOKEN in .env.
"""


def run(args: argparse.Namespace) -> int:
    if load_settings().token or _take_token():
        return int(import_module("bot.cli.run").run(args))
    parser = argparse.ArgumentParser()
    play.add_arguments(parser)
    return play.run(parser.parse_args([]))


def _take_token() -> bool:
    print(_WELCOME)
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    while True:
        try:
            token = getpass("Paste the token (it stays hidden), or press Enter to play here: ")
        except EOFError:
            return False
        token = token.strip().strip("\"'")
        if not token:
            return False
        if token.isascii() and token.count(".") == 2 and token.translate(_PUNCTUATION).isalnum():
            break
        print("That is not a bot token, which has three parts with dots between them.")
    save_token(token)
    os.environ.pop("DISCORD_TOKEN", None)  # a blank one would hide the file's
    print("Saved in .env, which only you can read.")
    return True


_PUNCTUATION = str.maketrans("", "", "._-")
