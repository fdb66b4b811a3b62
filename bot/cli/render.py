"""`backgammon-bot render`: a position as a PNG."""

import argparse
from pathlib import Path

from bot.backgammon.notation.ids import cube_note, read_id
from bot.backgammon.rules import BACKGAMMON, VARIANTS, Refusal
from bot.cli.requests import allow_leading_dashes
from bot.render import DEFAULT_THEME, THEMES, Scene, board_png


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("xgid", metavar="XGID", help="an XGID or GNU Backgammon ID")
    parser.add_argument(
        "-o", "--output", metavar="FILE", type=Path, required=True, help="where to write the PNG"
    )
    parser.add_argument(
        "--variant", choices=VARIANTS, default=BACKGAMMON.key, help="default: %(default)s"
    )
    parser.add_argument(
        "--theme", choices=THEMES, default=DEFAULT_THEME, help="default: %(default)s"
    )
    allow_leading_dashes(parser)


def run(args: argparse.Namespace) -> int:
    match = read_id(args.xgid, VARIANTS[args.variant])
    picture = board_png(Scene(match, theme=args.theme))
    try:
        args.output.write_bytes(picture)
    except OSError as problem:
        raise Refusal(f"Cannot write {args.output}: {problem.strerror}.") from problem
    if note := cube_note(match):
        print(note)
    return 0
