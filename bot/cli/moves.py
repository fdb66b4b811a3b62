"""`backgammon-bot moves`: the legal plays of a position, or the one that a typed move means."""

import argparse

from bot.backgammon.notation import read_play, write_board, write_play
from bot.backgammon.rules import Illegal, legal_plays
from bot.cli.requests import (
    Answer,
    Request,
    add_position_arguments,
    answer_each,
    read_position,
    read_requests,
    with_note,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser)
    parser.add_argument(
        "play",
        metavar="PLAY",
        nargs="*",
        help="a move to read; on standard input it follows the ID after a tab",
    )


def run(args: argparse.Namespace) -> int:
    requests = read_requests(args.xgid, " ".join(args.play) if args.play else None)
    return answer_each(requests, lambda request: _answer(request, args.variant), args.json)


def _answer(request: Request, variant: str) -> Answer:
    match = read_position(request.position_id, variant)
    game = match.game
    position, dice = game.position, game.dice
    if dice is None:
        raise Illegal("The dice have not been rolled in that position, so there is no play yet.")
    if request.play is None:
        plays = legal_plays(position, dice)
    else:
        plays = (read_play(request.play, position, dice, game.turn),)
    listed = [
        {"notation": write_play(position, dice, steps), "board": write_board(result, game.turn)}
        for steps, result in plays
        if steps
    ]
    text = "\n".join(play["notation"] for play in listed)
    answer = Answer({"plays": listed}, text or f"{game.turn.label} cannot play {dice.spoken}.")
    return with_note(answer, match)
