"""Measures the Hypergammon solver against `makehyper`, and the shipped player against the solver.

Run `python -m benchmarks.hypergammon`. The first run solves the game twice, which takes about a
quarter of an hour; the results are cached.
"""

import argparse
import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.hypergammon_play import Exact, Record, self_play
from benchmarks.measures import sized
from bot.backgammon.engine.hypergammon.solution import SHIPPED_FILE
from bot.backgammon.engine.hypergammon.table import ROUNDING, PackedValues
from bot.backgammon.engine.worker.supervisor import ONE_THREAD
from bot.backgammon.rules import HYPERGAMMON, Format, Terms
from tools.hypergammon import cache, cubes, makehyper
from tools.hypergammon.board import board_for
from tools.hypergammon.solver import solve

PARTS = ("solver", "file", "play", "match")
AGREEMENT = 1e-4
MOST_PR = 0.1
MOST_SECONDS = 0.1


def report(what: str, measured: str, target: str = "", met: bool = True) -> bool:
    verdict = f"  [{target}: {'met' if met else 'MISSED'}]" if target else ""
    print(f"{what:<44}{measured}{verdict}", flush=True)
    return met


def solved(path: Path, positions: cubes.Cubes = cubes.SHIPPED) -> NDArray[np.float32]:
    def progress(line: str) -> None:
        print(f"{path.name}: {line}", file=sys.stderr)

    return cache.cached(path, lambda: solve(HYPERGAMMON.checkers, positions, progress))


def measure_solver(folder: Path) -> bool:
    if makehyper.PROGRAM is None:
        print("Skipped the comparison with makehyper, which comes with GNU Backgammon.")
        return True
    met = []
    for checkers in (1, 2):
        path = folder / f"makehyper-{checkers}.bd"
        if not path.exists():
            makehyper.make(checkers, path)
        theirs = makehyper.read(checkers, path)
        gaps = makehyper.compare(solve(checkers), theirs, checkers)
        alike = makehyper.compare(solve(checkers, like_makehyper=True), theirs, checkers)
        print(f"\nLargest difference from makehyper, {checkers} a side")
        for what, gap in (
            ("cubeless equity", gaps.cubeless),
            ("cubeful, blocked rolls its way", alike.cubeful),
        ):
            met.append(report(what, f"{gap:.1e}", f"at most {AGREEMENT}", gap <= AGREEMENT))
        report("cubeful, blocked rolls by the rules", f"{gaps.cubeful:.1e}")
        report("chances, which ties leave open", f"{gaps.chances:.1e}")
    return all(met)


def measure_file(values: NDArray[np.float32]) -> bool:
    table, legal = PackedValues.load(SHIPPED_FILE), board_for(HYPERGAMMON.checkers).legal
    largest, squares = 0.0, 0.0
    for mine, row in enumerate(legal):
        theirs = np.flatnonzero(row)
        errors = table(np.full_like(theirs, mine), theirs) - values[mine, theirs]
        largest = max(largest, abs(errors).max(initial=0))
        squares += (errors**2).sum()
    size = SHIPPED_FILE.stat().st_size / 1e6
    print(f"\nThe shipped file, on all {legal.sum():,} positions")
    report("root mean square error", f"{(squares / legal.sum() / values.shape[-1]) ** 0.5:.4f}")
    close = report("largest error", f"{largest:.4f}", f"at most {ROUNDING}", largest <= ROUNDING)
    return report("size", f"{size:.1f} MB", "aim 15, at most 30", size <= 30) and close


def _ratings(record: Record) -> str:
    checkers, cube = record.checkers, record.cube
    text = f"checkers {checkers.pr:.3f} in {checkers.decisions}"
    return text + (f", cube {cube.pr:.3f} in {cube.decisions}" if cube.decisions else "")


def _report_time(seconds: list[float]) -> bool:
    median, most, slowest = np.percentile(seconds, [50, 99, 100]) * 1000
    text = f"median {median:.0f} ms, 99% {most:.0f} ms, slowest {slowest:.0f} ms"
    return report("CPU time for a decision", text, "under 100 ms", max(seconds) < MOST_SECONDS)


def measure_play(values: NDArray[np.float32], games: int) -> bool:
    single = Terms(HYPERGAMMON, Format.SINGLE, length=0)
    jacoby = replace(single, jacoby=True)
    print(f"\nPR against the full-precision solution, {games} games each")
    met, seconds = [], []
    for what, terms, anywhere in (
        ("no cube", replace(single, cube=False), False),
        ("cube", single, False),
        ("cube, Jacoby", jacoby, False),
        ("cube, Jacoby, beavers", replace(jacoby, beavers=True), False),
        ("cube, Jacoby, from random positions", jacoby, True),
        ("1-point match", Terms(HYPERGAMMON, length=1), False),
    ):
        record = self_play(Exact(values), terms, games, anywhere)
        worst = max(record.checkers.pr, record.cube.pr)
        met.append(report(what, _ratings(record), f"at most {MOST_PR}", worst <= MOST_PR))
        seconds += record.seconds
    return _report_time(seconds) and all(met)


def measure_match(values: NDArray[np.float32], games: int) -> bool:
    print(f"\nThe cube model against a solution of five-away five-away, {games} games")
    # Under another name the game gets Backgammon's published match equities, as the solution has.
    # With one table on both sides, what is measured is the cube model alone.
    terms = Terms(replace(HYPERGAMMON, key="three checkers"), length=5)
    record = self_play(Exact(values, cubes.five_away_column), terms, games)
    report("PR", _ratings(record))
    return _report_time(record.seconds)


def main() -> None:
    # A worker has one thread. NumPy has already started more, which spin and count as CPU time.
    if not ONE_THREAD.items() <= os.environ.items():
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], os.environ | ONE_THREAD)
    parser = argparse.ArgumentParser(prog="python -m benchmarks.hypergammon", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="may be given again")
    parser.add_argument("--games", type=int, default=sized(200, 2), help="for each way of playing")
    parser.add_argument("--cache", type=Path, default=cache.FOLDER)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    folder, games = options.cache, options.games
    folder.mkdir(parents=True, exist_ok=True)
    parts: dict[str, Callable[[], bool]] = {
        "solver": lambda: measure_solver(folder),
        "file": lambda: measure_file(solved(folder / cache.SOLUTION)),
        "play": lambda: measure_play(solved(folder / cache.SOLUTION), games),
        "match": lambda: measure_match(solved(folder / cache.FIVE_AWAY, cubes.FIVE_AWAY), games),
    }
    met = [parts[part]() for part in options.only or PARTS]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
