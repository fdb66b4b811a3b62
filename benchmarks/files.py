"""What reading a match file costs, at its limits and at a tenth of them."""

import sys
import time
import tracemalloc
from contextlib import suppress

from benchmarks.measures import Targets, ms
from bot.backgammon.notation.files import MOST_GAMES, read_match
from bot.backgammon.notation.files.limits import LARGEST_UNPACKED
from bot.backgammon.rules import Malformed
from tests.backgammon.notation.files.native import packed

JUNK = ("(", "A[]", "W[]", "(;)", ";AW" + "[a]" * 30)


def sgf_of(junk: str) -> bytes:
    return f"(;GM[6]{junk * (4_999_000 // len(junk))}".encode()


def session(games: int) -> bytes:
    played = (f" Game {n + 1}\n A : {n}    B : 0\n      Wins 1 point\n" for n in range(games))
    return (" 0 point match\n" + "".join(played)).encode()


def cost(data: bytes) -> tuple[float, float]:
    """The least CPU time of five readings, and the most megabytes allocated in a sixth."""

    def read() -> float:
        started = time.process_time()
        with suppress(Malformed):
            read_match(data)
        return time.process_time() - started

    seconds = min(read() for _ in range(5))
    tracemalloc.start()
    read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak / 1e6


def main() -> int:
    targets = Targets()
    small, large = cost(session(MOST_GAMES // 10)), cost(session(MOST_GAMES))
    print(f"{MOST_GAMES // 10} games: {ms(small[0])}, {small[1]:.1f} MB")
    targets.report(
        f"{MOST_GAMES} games: {ms(large[0])}, {large[1]:.1f} MB",
        "at most 15 times as much of each",
        all(more <= 15 * less for less, more in zip(small, large, strict=True)),
    )
    for name, data in {
        f"{10 * MOST_GAMES} games": session(10 * MOST_GAMES),
        **{f"a 5 MB .sgf file of `{junk[:6]}`": sgf_of(junk) for junk in JUNK},
        "an .xg file that unpacks to 200 MB": packed(bytes(10 * LARGEST_UNPACKED)),
    }.items():
        seconds, megabytes = cost(data)
        figures = f"{name}, refused: {ms(seconds)}, {megabytes:.1f} MB"
        targets.report(figures, "250 ms and 50 MB", seconds < 0.25 and megabytes < 50)
    return targets.exit_status


if __name__ == "__main__":
    sys.exit(main())
