"""What the commands that answer one request after another share: their input and output."""

import argparse
import codecs
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from bot.backgammon.notation.ids import cube_note, read_id
from bot.backgammon.rules import BACKGAMMON, VARIANTS, Ambiguous, Illegal, Match, Refusal
from bot.runtime.encoding import decode_text

_DASHED_VALUE = re.compile(r"-[-a-zA-Z]*:|-+[^-a-zA-Z]")

T = TypeVar("T")


class Request(NamedTuple):
    position_id: str
    play: str | None = None


class Answer(NamedTuple):
    """The same thing twice: for a program, and for a person."""

    fields: Mapping[str, object]
    text: str


def add_json_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="answer each with one line of JSON")


def add_position_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds `--json`, `--variant` and the optional position, as `args.xgid`."""
    add_json_argument(parser)
    parser.add_argument(
        "--variant", choices=VARIANTS, default=BACKGAMMON.key, help="default: %(default)s"
    )
    parser.add_argument(
        "xgid",
        metavar="XGID",
        nargs="?",
        help="an XGID or GNU Backgammon ID; without one, reads one a line from standard input",
    )
    allow_leading_dashes(parser)


def allow_leading_dashes(parser: argparse.ArgumentParser) -> None:
    """Most XGIDs start with a dash once `XGID=` is left off, and would be taken for options."""

    def parse_values(args: Sequence[str], namespace: Any = None) -> Any:
        del parser.parse_known_args  # some versions of argparse call it again from below
        # A space in front makes a word positional, and neither IDs nor plays mind one.
        words = [f" {word}" if _DASHED_VALUE.match(word) else word for word in args]
        return parser.parse_known_intermixed_args(words, namespace)

    parser.parse_known_args = parse_values  # type: ignore[method-assign, assignment]


def read_requests(position_id: str | None, play: str | None = None) -> Iterator[Request]:
    """Yield the command line's request, or else one for each line of input that is not blank."""
    if position_id is not None:
        yield Request(position_id, play)
        return
    for line in _input_lines():
        if line.strip():
            position_id, tab, play = line.partition("\t")
            yield Request(position_id, play if tab else None)


def _input_lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    stream = sys.stdin.buffer
    for line in stream:
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            # As PowerShell writes files. UTF-16 cannot be split into lines before it is decoded.
            line += stream.read()
        yield from re.split(r"[\r\n]", decode_text(line))


def read_position(position_id: str, variant: str) -> Match:
    """A position with something left to decide."""
    match = read_id(position_id, VARIANTS[variant])
    if match.game.result:
        raise Illegal("That game is over: one player has borne off every checker.")
    return match


def with_note(answer: Answer, match: Match) -> Answer:
    """Adds what must be said about how the position's ID was read."""
    if (note := cube_note(match)) is None:
        return answer
    text = answer.text.rstrip("\n")
    gap = answer.text.removeprefix(text)
    return Answer({**answer.fields, "note": str(note)}, f"{text}\n{note}{gap}")


def answer_each(requests: Iterable[T], answer: Callable[[T], Answer], as_json: bool) -> int:
    """Prints every answer and returns the exit status. A refusal does not stop the rest.

    In JSON a refusal is an answer like any other, so the status stays 0.
    """
    status = 0
    for request in requests:
        try:
            fields, text = answer(request)
        except Refusal as refusal:
            if not as_json:
                print(refusal, file=sys.stderr)
                status = 1
                continue
            fields, text = _refusal_fields(refusal), ""
        # Flushed, so that a program can ask, wait for the answer and ask again.
        print(json.dumps(fields) if as_json else text, flush=True)
    return status


def _refusal_fields(refusal: Refusal) -> dict[str, object]:
    fields: dict[str, object] = {"error": refusal.kind, "message": str(refusal)}
    if isinstance(refusal, Ambiguous):
        fields["candidates"] = refusal.candidates
    return fields
