"""Solves Hypergammon and writes the file that the bot plays from."""

import argparse
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from bot.backgammon.engine.hypergammon.solution import SHIPPED_FILE
from bot.backgammon.rules import HYPERGAMMON
from tools.hypergammon import cache
from tools.hypergammon.pack import pack


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.hypergammon", description=__doc__)
    add = parser.add_argument
    add("--output", type=Path, default=SHIPPED_FILE, help="default: the file that ships")
    add("--cache", type=Path, default=cache.FOLDER, help="folder for the full-precision solution")
    add("--reuse", action="store_true", help="pack the cached solution, if any, without solving")
    options = parser.parse_args(arguments)
    if find_spec("numba") is None:
        parser.error("the solver needs Numba: pip install -e '.[solver]'")
    # A bad folder should stop the run now, not after the solving.
    try:
        options.cache.mkdir(parents=True, exist_ok=True)
        options.output.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(str(error))

    from tools.hypergammon.solver import solve

    started = time.monotonic()

    def report(line: str) -> None:
        minutes, seconds = divmod(int(time.monotonic() - started), 60)
        print(f"{minutes:2}:{seconds:02}  {line}", file=sys.stderr)

    report("solving, in about 70 sweeps")
    full = options.cache / cache.SOLUTION
    if not (options.reuse and full.exists()):
        cache.keep(solve(HYPERGAMMON.checkers, report=report), full)
    arrays = pack(np.load(full), HYPERGAMMON.checkers, report)
    with options.output.open("wb") as file:
        np.savez_compressed(file, **arrays)
    report(f"wrote {options.output}, {options.output.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
