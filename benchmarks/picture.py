"""CPU time from a position to a PNG, beside GNU Backgammon's: `python -m benchmarks.picture`."""

import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from benchmarks.measures import sized
from bot.backgammon.rules import Color, Dice, Match, Move, Roll, Step, Terms, apply, legal_plays
from bot.render import DEFAULT_THEME, THEMES, Scene, board_png

MATCHES = sized(1000, least=20)
ROUNDS = (
    ("Both names new", [DEFAULT_THEME]),
    ("Default theme", [DEFAULT_THEME]),
    ("Default theme", [DEFAULT_THEME]),
    ("All themes mixed", [*THEMES]),
    ("All themes mixed", [*THEMES]),
)
GNUBG_PICTURES = sized(25, least=5)
ALPHABETS = ("abcdefghijklmnopqrstuvwxyz",) * 7 + (
    "абвгдежзиклмн",
    "田中山川张伟김민준",
    "ابتجدرسعلمن",
)


def _gnubg_seconds(pictures: int) -> float:
    program = shutil.which("gnubg") or shutil.which("/usr/games/gnubg")
    if program is None:
        raise FileNotFoundError("This benchmark needs GNU Backgammon (gnubg).")
    commands = ["set player 0 human", "set confirm save off", "new game", "set export png size 8"]
    commands += [f"export position png {number}.png" for number in range(pictures)]
    with tempfile.TemporaryDirectory() as folder:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            [program, "--tty", "--quiet", "--no-rc"],
            input="\n".join([*commands, ""]).encode(),
            cwd=folder,
            capture_output=True,
            check=True,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        if len(list(Path(folder).glob("*.png"))) != pictures:
            raise RuntimeError("gnubg did not write its pictures.")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def gnubg_picture_seconds() -> float:
    """CPU time of one `export position png` at 864 pixels, without gnubg's start-up."""
    return (_gnubg_seconds(GNUBG_PICTURES + 1) - _gnubg_seconds(1)) / GNUBG_PICTURES


def random_turns(chance: random.Random) -> Iterator[Scene]:
    """Every turn of one match of random plays after another."""
    while True:
        match = Match.start(Terms(length=chance.choice((1, 3, 5, 7, 11))))
        last_play: tuple[Color, tuple[Step, ...]] | None = None
        while not match.over:
            match = apply(match, Roll(Dice(chance.randint(1, 6), chance.randint(1, 6))))
            game = match.game
            if game.dice is None:
                continue
            yield Scene(match, last_play=last_play if game.moves else None)
            plays = legal_plays(game.position, game.dice)
            last_play = game.turn, chance.choice(plays).steps if plays else ()
            match = apply(match, Move(last_play[1]))


def _name(chance: random.Random) -> str:
    return "".join(chance.choices(chance.choice(ALPHABETS), k=chance.randint(4, 16))).title()


def _seconds(scenes: list[Scene]) -> tuple[list[float], list[int]]:
    seconds, sizes = [], []
    for scene in scenes:
        start = time.process_time()
        sizes.append(len(board_png(scene)))
        seconds.append(time.process_time() - start)
    return seconds, sizes


def _report(label: str, scenes: list[Scene]) -> None:
    theirs = gnubg_picture_seconds()
    seconds, sizes = _seconds(scenes)
    mean, slow = statistics.mean(seconds), statistics.quantiles(seconds, n=100)[-1]
    print(
        f"{label:17} mean {mean * 1000:.2f} ms, 99% within {slow * 1000:.1f} ms; "
        f"gnubg {theirs * 1000:.0f} ms, {theirs / mean:.1f} times as long; "
        f"mean {statistics.mean(sizes) / 1000:.0f} kB, largest {max(sizes) / 1000:.0f} kB"
    )


def main() -> int:
    chance = random.Random(1)
    turns = list(islice(random_turns(chance), MATCHES * len(ROUNDS)))
    chance.shuffle(turns)
    pairs = [(_name(chance), _name(chance)) for _ in range(MATCHES)]
    first_uses, _ = _seconds([replace(turns[0], theme=theme) for theme in THEMES])
    print(f"First use of a theme: at most {max(first_uses) * 1000:.0f} ms")
    print(f"{MATCHES} matches take a turn each in every round, in positions from random play.")
    for label, themes in ROUNDS:
        scenes = [replace(turns.pop(), names=pair, theme=chance.choice(themes)) for pair in pairs]
        try:
            _report(label, scenes)
        except FileNotFoundError as problem:
            print(problem, file=sys.stderr)
            return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
