"""`backgammon-bot play`"""

import argparse
import sys
import time
from pathlib import Path

from bot.backgammon.engine import Engine, Level
from bot.backgammon.rules import VARIANTS, Format
from bot.features.coach.terminal import terminal_commands
from bot.features.services import Features
from bot.matches.core import Core
from bot.runtime.settings import load_settings
from bot.runtime.uptime import Time
from bot.terminal.session import play_in_terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With no options, it carries on with your latest open match, if there is one."
    parser.add_argument(
        "--opponent",
        choices=["computer", "friend"],
        help="the computer where it is available, or a friend at the same keyboard",
    )
    parser.add_argument("--level", choices=[str(level) for level in Level])
    parser.add_argument("--variant", choices=list(VARIANTS))
    parser.add_argument("--format", choices=[str(format_) for format_ in Format])
    parser.add_argument("--length", type=int, help="points to win the match")
    for switch in ("cube", "crawford", "jacoby", "beavers"):
        parser.add_argument(f"--{switch}", action=argparse.BooleanOptionalAction)
    parser.add_argument(
        "--picture",
        type=Path,
        default=Path("board.png"),
        metavar="FILE",
        help="where each board is drawn (default: board.png)",
    )


def run(args: argparse.Namespace) -> int:
    given = (args.opponent, args.level, args.variant, args.format, args.length)
    words = [str(word) for word in given if word is not None]
    for switch in ("cube", "crawford", "jacoby", "beavers"):
        if (on := getattr(args, switch)) is not None:
            words.append(switch if on else f"no {switch}")
    core = Core(load_settings().database_path, Engine(), Time(time.time, time.monotonic))
    play_in_terminal(core, terminal_commands(Features(core).coach), words, args.picture, sys.stdin)
    return 0
