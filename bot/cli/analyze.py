"""`backgammon-bot analyze`: who played better in a match file, who was lucky, and the mistakes."""

import argparse
import asyncio
import sys
from dataclasses import asdict
from pathlib import Path

from bot.backgammon.engine import Engine, Mistake, PlayerReview, Review, skill_band
from bot.backgammon.notation.files import Transcript
from bot.backgammon.notation.ids import write_xgid
from bot.cli.replay import FILE_HELP, add_language_argument, read_match_file
from bot.cli.requests import Answer, add_json_argument, answer_each
from bot.features.coach.narration.coaching import choice_text, mistake_text, review_lines

_MISTAKES_SHOWN = 5
_BAR_WIDTH = 25


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_argument(parser)
    add_language_argument(parser)
    parser.add_argument("--quick", action="store_true", help="trade accuracy for speed")
    parser.add_argument("file", metavar="FILE", type=Path, help=FILE_HELP)


def run(args: argparse.Namespace) -> int:
    def answer(path: Path) -> Answer:
        transcript = read_match_file(path, args.language, for_review=True)
        review = asyncio.run(_review(transcript, args.quick))
        return Answer(_fields(transcript, review), _text(transcript, review))

    return answer_each([args.file], answer, args.json)


async def _review(transcript: Transcript, quick: bool) -> Review:
    engine = Engine(quick)
    try:
        return await engine.review(transcript.games, user=0, progress=_show_progress)
    finally:
        await engine.close()


def _show_progress(done: int, total: int) -> None:
    filled = _BAR_WIDTH * done // total
    bar = f"Analysing [{'#' * filled:.<{_BAR_WIDTH}}] {done / total:4.0%}"
    if sys.stderr.isatty():
        print(f"\r{bar}", end="\n" * (done == total), file=sys.stderr, flush=True)
    elif 5 * done // total > 5 * (done - 1) // total:  # a log cannot redraw, so five lines will do
        print(bar, file=sys.stderr, flush=True)


def _text(transcript: Transcript, review: Review) -> str:
    games, shown = transcript.games, review.mistakes[:_MISTAKES_SHOWN]
    parts = ["\n".join(review_lines(review, transcript.names))]
    if transcript.left_out:
        parts.append("\n".join(map(str, transcript.left_out)))
    parts.append(
        f"Costliest mistakes, {len(shown)} of {len(review.mistakes)}" if shown else "No mistakes."
    )
    for mistake in shown:
        text = mistake_text(games, mistake, transcript.numbers[mistake.game])
        parts.append(f"{text}\n{write_xgid(mistake.before(games))}")
    return "\n\n".join(parts)


def _fields(transcript: Transcript, review: Review) -> dict[str, object]:
    return {
        "length": transcript.terms.length,
        "players": list(map(_player_fields, transcript.names, review.players)),
        "chances": review.chances,
        "game_starts": review.game_starts,
        "mistakes": [_mistake_fields(transcript, mistake) for mistake in review.mistakes],
        "left_out": list(map(str, transcript.left_out)),
    }


def _player_fields(name: str, player: PlayerReview) -> dict[str, object]:
    figures = {"pr": player.pr, "checker_pr": player.checker_pr, "cube_pr": player.cube_pr}
    figures |= {key: figure for key, figure in asdict(player).items() if key != "kinds"}
    return {
        "name": name,
        "band": None if player.pr is None else skill_band(player.pr),
        **{key: None if figure is None else round(figure, 4) for key, figure in figures.items()},
    }


def _mistake_fields(transcript: Transcript, mistake: Mistake) -> dict[str, object]:
    before = mistake.before(transcript.games)
    return {
        "game": transcript.numbers[mistake.game],
        "move": before.game.moves + 1,
        "player": int(mistake.color),
        "xgid": write_xgid(before),
        "made": choice_text(before.game, mistake.made),
        "best": choice_text(before.game, mistake.best),
        "loss": round(mistake.loss, 4),
    }
