"""Times autocomplete on a roll with about as many plays as a roll can have.

Run with `python -m benchmarks.autocomplete`.
"""

import statistics
import time

from benchmarks.measures import sized
from bot.backgammon.notation import suggest
from bot.backgammon.rules import Color, Dice, Position, legal_plays

TARGET_MS = 50
REPEATS = sized(15)

# Fifteen loose checkers with room to move, and the smallest double. White is the slower colour
# to serve, because its text is tried in two numberings.
POSITION = Position.of(
    dict.fromkeys((24, 22, 20, 18, 16, 14, 13, 11, 10, 8, 7, 6, 4, 3, 2), 1), {2: 1, 4: 1}
)
DICE = Dice(1, 1)
TEXTS = ("", "1", "2", "24/", "13/1", "3/2 2/1 4/3 ", "3/2 2/1 4/3 1", "8 7 7 6 2", "24/20", "zzz")


def cold_milliseconds(text: str) -> float:
    """Processor time, which other work on the machine disturbs less than it does the clock."""
    legal_plays.cache_clear()
    start = time.process_time()
    suggest(text, POSITION, DICE, Color.WHITE)
    return 1000 * (time.process_time() - start)


def main() -> None:
    print(f"{len(legal_plays(POSITION, DICE))} legal plays, nothing cached, median of {REPEATS}")
    medians = {
        text: statistics.median(cold_milliseconds(text) for _ in range(REPEATS)) for text in TEXTS
    }
    for text, milliseconds in medians.items():
        print(f"{text!r:>18} {milliseconds:5.1f} ms")
    print(f"Slowest: {max(medians.values()):.1f} ms (target: under {TARGET_MS} ms)")


if __name__ == "__main__":
    main()
