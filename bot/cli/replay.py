"""`backgammon-bot replay`: checks match files against the rules and prints the results."""

import argparse
from pathlib import Path

from bot.backgammon.notation.files import LARGEST_FILE, Transcript, read_match
from bot.backgammon.rules import Ending, GameResult, Malformed, Refusal
from bot.cli.requests import Answer, add_json_argument, answer_each
from bot.runtime.i18n import ENGLISH, languages

FILE_HELP = "a match as .mat, .txt, .sgf or .xg"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_argument(parser)
    add_language_argument(parser)
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path, help=FILE_HELP)


def add_language_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        choices=languages(),
        default=ENGLISH,
        help="of the Windows that saved the file, if its names come out garbled",
    )


def run(args: argparse.Namespace) -> int:
    def answer(path: Path) -> Answer:
        # Lines of JSON come in the order of the files, but a person needs to be told which.
        label = "" if args.json or len(args.files) == 1 else f"{path}: "
        try:
            fields, text = _answer(read_match_file(path, args.language))
        except Refusal as refusal:
            refusal.args = (f"{label}{refusal}",)
            raise
        return Answer(fields, label + text)

    return answer_each(args.files, answer, args.json)


def read_match_file(path: Path, language: str, for_review: bool = False) -> Transcript:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)  # one byte more is enough to refuse it
    except OSError as problem:
        raise Malformed(f"Cannot read {path}: {problem.strerror}.") from problem
    return read_match(data, for_review=for_review, language=language)


def _answer(transcript: Transcript) -> Answer:
    terms, names, end = transcript.terms, transcript.names, transcript.end
    finished = end.over if terms.is_match else end.game.result is not None
    fields = {
        "length": terms.length,
        "games": [
            {"winner": int(game.winner), "points": game.points} for _, game in transcript.finished
        ],
        "variant": terms.variant.key,
        "players": names,
        "score": end.score,
        "finished": finished,
    }
    form = f"{terms.length}-point match" if terms.is_match else "no match length"
    lines = [f"{names[0]} v {names[1]}, {terms.variant.name}, {form}"]
    lines += [
        f"  Game {number}: {names[game.winner]} wins {_winnings(game)}"
        for number, game in transcript.finished
    ]
    state = "Final score" if finished else "Unfinished at"
    lines.append(f"  {state} {end.score[0]}-{end.score[1]}. Every play is legal.")
    return Answer(fields, "\n".join(lines))


def _winnings(game: GameResult) -> str:
    points = "1 point" if game.points == 1 else f"{game.points} points"
    how = game.win.name.lower() if game.ending is Ending.BORNE_OFF else game.ending
    return f"{points} ({how})"
