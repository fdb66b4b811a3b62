"""`backgammon-bot hint`: the plays of a position best first, or the cube action."""

import argparse
import asyncio

from bot.backgammon.engine import Chances, Engine, Hint
from bot.backgammon.notation import write_board
from bot.backgammon.rules import Game, Move
from bot.cli.requests import (
    Answer,
    Request,
    add_position_arguments,
    answer_each,
    read_position,
    read_requests,
    with_note,
)
from bot.features.coach.narration.coaching import choice_text, hint_lines


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_position_arguments(parser)
    parser.add_argument("--quick", action="store_true", help="trade accuracy for speed")


def run(args: argparse.Namespace) -> int:
    engine = Engine(args.quick)
    with asyncio.Runner() as runner:

        def answer(request: Request) -> Answer:
            match = read_position(request.position_id, args.variant)
            hint = runner.run(engine.hint(match, user=0))
            # Hints are several lines each, so a blank one keeps a series of them apart.
            text = "\n".join(hint_lines(match, hint)) + "\n" * (args.xgid is None)
            return with_note(Answer(_fields(match.game, hint), text), match)

        try:
            return answer_each(read_requests(args.xgid), answer, args.json)
        finally:
            runner.run(engine.close())


def _fields(game: Game, hint: Hint) -> dict[str, object]:
    plays = [
        {
            "notation": choice_text(game, Move(play.steps)),
            "board": write_board(play.result, game.turn),
            "equity": round(play.equity, 4),
            "chances": _chances(play.chances),
        }
        for play in hint.plays
    ]
    fields: dict[str, object] = {"plays": plays, "chances": _chances(hint.chances)}
    if cube := hint.cube:
        fields["cube"] = {
            "action": choice_text(game, cube.action),
            "answer": choice_text(game, cube.answer),
            "no_double": round(cube.no_double, 4),
            "take": round(cube.take, 4),
            "drop": round(cube.drop, 4),
        }
    if offer := hint.resignation:
        fields["resignation"] = {
            "action": type(offer.action).__name__.lower(),
            "accept": round(offer.accept, 4),
            "play_on": round(offer.play_on, 4),
        }
    return fields


def _chances(chances: Chances) -> dict[str, float]:
    return {name: round(chance, 4) for name, chance in chances._asdict().items()}
