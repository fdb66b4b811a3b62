"""Measures the computer's strength and speed and the coach's accuracy, beside GNU Backgammon.

Run `python -m benchmarks.engine`. It needs Linux, where it reads the worker's CPU time, and the
comparisons need `gnubg` and a folder of real match files.
"""

import argparse
import asyncio
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import correlation, mean, median, quantiles
from typing import Any

from benchmarks import measures
from benchmarks.engine_levels import measure_levels
from benchmarks.engine_lookups import race_gaps, score_gaps
from benchmarks.engine_reasons import check, costs_by_turn
from benchmarks.measures import sized
from bot.backgammon.engine import (
    Engine,
    Hint,
    Level,
    Review,
    grade,
    has_clear_answer,
    why_unavailable,
)
from bot.backgammon.notation import write_play, write_xgid
from bot.backgammon.notation.files import Transcript, read_match
from bot.backgammon.rules import (
    BACKGAMMON,
    ROLLS,
    Color,
    Double,
    Drop,
    Format,
    Match,
    Move,
    Phase,
    Refusal,
    Roll,
    Take,
    Terms,
    apply,
    events,
    legal_plays,
)
from bot.features.training.service.starters import starter_set

HERE = Path(__file__).resolve().parent
GNUBG = shutil.which("gnubg") or shutil.which("gnubg", path="/usr/games")
PARTS = ("plays", "reviews", "reasons", "puzzles", "starters", "lookups", "levels")
FILES_REVIEWED = sized(10)

Matches = dict[Path, Transcript]


def report(what: str, measured: str, target: str = "", met: bool = True) -> bool:
    verdict = f"  [{target}: {'met' if met else 'MISSED'}]" if target else ""
    print(f"{what:<44}{measured}{verdict}", flush=True)
    return met


def ask_gnubg(**questions: object) -> list[dict[str, Any]]:
    assert GNUBG is not None
    with tempfile.TemporaryDirectory() as home:
        asked, answered = Path(home, "questions.json"), Path(home, "answers.json")
        asked.write_text(json.dumps(questions))
        run = subprocess.run(
            [GNUBG, "-t", "-q", "-r", "-p", HERE / "engine_gnubg.py"],
            env={"HOME": home, "QUESTIONS": str(asked), "ANSWERS": str(answered)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=False,
        )
        if not answered.exists():
            sys.exit(f"GNU Backgammon gave no answer:\n{run.stderr[-2000:]}")
        return json.loads(answered.read_text())


@cache
def gnubg_analysis(path: Path) -> dict[str, Any]:
    return ask_gnubg(files=[str(path)])[0]


def cpu_seconds(engine: Engine) -> float:
    """This process's and its children's together, running or ended."""
    ended = os.times()
    running = sum(map(measures.cpu_seconds, engine.worker_pids))
    return time.process_time() + running + ended.children_user + ended.children_system


def read_matches(folder: Path) -> Matches:
    """The folder's Backgammon matches, leaving out whatever else it holds."""
    matches = {}
    for path in sorted([*folder.glob("*.mat"), *folder.glob("*.txt")]):
        try:
            transcript = read_match(path.read_bytes())
        except Refusal:
            continue
        if transcript.terms.is_match and transcript.terms.variant == BACKGAMMON:
            matches[path.resolve()] = transcript
    return matches


def choices_in(matches: Matches) -> list[Match]:
    """Every position with more than one legal play."""
    return [
        before
        for transcript in matches.values()
        for game in transcript.games
        for before, action, _ in events(*game)
        if isinstance(action, Move) and len(legal_plays(before.game.position, before.game.dice)) > 1
    ]


def black_to_play(match: Match) -> Match:
    """gnubg stops to ask a question when an XGID has the top player on turn."""
    game = match.game
    if game.turn is Color.BLACK:
        return match
    owner = None if game.cube.owner is None else game.cube.owner.opponent
    game = replace(game, turn=Color.BLACK, cube=replace(game.cube, owner=owner))
    return replace(match, game=game, score=match.score[::-1])


def spread(seconds: Sequence[float]) -> str:
    return f"median {median(seconds):.2f} s, 99% {quantiles(seconds, n=100)[98]:.2f} s"


async def measure_plays(engine: Engine, matches: Matches, count: int) -> bool:
    choices = choices_in(matches)
    positions = random.Random(0).sample(choices, min(count, len(choices)))
    plays, wall, cpu = [], [], []
    for match in positions:
        started, used = time.perf_counter(), cpu_seconds(engine)
        move = await engine.decide(match, Level.MASTER)
        wall.append(time.perf_counter() - started)
        cpu.append(cpu_seconds(engine) - used)
        notation = write_play(match.game.position, match.game.dice, move.steps)
        plays.append((write_xgid(black_to_play(match)), notation))

    judged = ask_gnubg(plays=plays)
    losses = [play["loss"] for play in judged if play["spread"] >= 0.001]
    pr, same = 500 * mean(losses), sum(loss < 1e-6 for loss in losses)
    print(f"\nMaster on {len(positions)} positions from {len(matches)} matches")
    strong = report("PR, judged by gnubg at 2-ply", f"{pr:.2f}", "at most 1.5", pr <= 1.5)
    report("Plays that gnubg ranks first", f"{same} of {len(losses)} decisions")
    in_time = median(wall) < 0.5 and quantiles(wall, n=100)[98] < 2
    fast = report("Time for a move, wall", spread(wall), "0.5 s and 2 s", in_time)
    report("Time for a move, CPU", spread(cpu))
    report("gnubg's time for a move at 2-ply, CPU", spread([play["seconds"] for play in judged]))
    return strong and fast


def to_review(matches: Matches) -> list[Path]:
    """Files spread evenly through the folder."""
    paths = list(matches)
    places = {(2 * n + 1) * len(paths) // (2 * FILES_REVIEWED) for n in range(FILES_REVIEWED)}
    return [paths[place] for place in sorted(places)]


async def measure_reviews(engine: Engine, matches: Matches, reviews: dict[Path, Review]) -> bool:
    print("\nFile             Points   PR of each   gnubg's       CPU   wall   gnubg's CPU")
    errors, lucks, costs = [], [], []
    for path in to_review(matches):
        started, used = time.perf_counter(), cpu_seconds(engine)
        review = reviews[path] = await engine.review(matches[path].games, user=0)
        wall, cpu = time.perf_counter() - started, cpu_seconds(engine) - used
        theirs = gnubg_analysis(path)
        pairs = list(zip(review.players, theirs["players"], strict=True))
        rates = [(500 * a.loss / a.decisions, 500 * b["loss"] / b["decisions"]) for a, b in pairs]
        errors += rates
        lucks += [(ours.luck, other["luck"]) for ours, other in pairs]
        length = matches[path].terms.length
        costs.append((cpu, theirs["seconds"]))
        columns = "  ".join(f"{left:5.1f} {right:5.1f}" for left, right in zip(*rates, strict=True))
        times = f"{cpu:6.1f} s {wall:4.0f} s {theirs['seconds']:6.1f} s"
        print(f"{path.name:<20}{length:>3}  {columns} {times}", flush=True)

    agreement = correlation(*zip(*errors, strict=True))
    what = f"Error per decision of {len(errors)} players"
    accurate = report(what, f"correlation {agreement:.3f}", "at least 0.98", agreement >= 0.98)
    report("Their luck", f"correlation {correlation(*zip(*lucks, strict=True)):.3f}")
    ratio, each = sum(c[0] for c in costs) / sum(c[1] for c in costs), [a / b for a, b in costs]
    measured = f"{ratio:.2f} of gnubg's ({min(each):.2f} to {max(each):.2f})"
    return report("CPU for all the files", measured, "at most 0.3", ratio <= 0.3) and accurate


async def measure_reasons(engine: Engine, matches: Matches, reviews: dict[Path, Review]) -> bool:
    findings, gaps = [], []
    for path in to_review(matches):
        games = matches[path].games
        review = reviews.get(path) or await engine.review(games, user=0)
        costs = costs_by_turn(games, gnubg_analysis(path)["turns"])
        for mistake in review.mistakes:
            if isinstance(mistake.made, Move):
                match = mistake.before(games)
                hint = await engine.hint(match, user=0)
                findings.append(check(match, hint, mistake.made, costs[match]))
                gaps.append(abs(grade(match, hint, mistake.made).loss - mistake.loss))

    given = [finding for finding in findings if finding.reasons]
    wrong = sum(finding.is_contradicted for finding in given)
    blunders = [bool(finding.reasons) for finding in findings if finding.is_blunder]
    print(f"\nThe {len(findings)} checker mistakes of the reviewed files")
    report("Costs that the hint gives too", str(sum(gap < 0.0005 for gap in gaps)))
    report("Reasons in two parts", str(sum(len(finding.reasons) > 1 for finding in given)))
    measured, met = f"{wrong} of {len(given)}", wrong <= 0.02 * len(given)
    true = report("Reasons that gnubg contradicts", measured, "at most 2%", met)
    measured, met = f"{sum(blunders)} of {len(blunders)}", sum(blunders) >= 0.7 * len(blunders)
    return report("Blunders with a reason", measured, "at least 70%", met) and true


async def measure_puzzles(engine: Engine, matches: Matches, reviews: dict[Path, Review]) -> bool:
    """Every mistake in the folder gets its hint, and those with a clear answer go to gnubg."""
    puzzles, gaps = [], []
    for path, transcript in matches.items():
        review = reviews.get(path) or await engine.review(transcript.games, user=0)
        for mistake in review.mistakes:
            match = mistake.before(transcript.games)
            hint = await engine.hint(match, user=0)
            gaps.append(abs(grade(match, hint, mistake.made).loss - mistake.loss))
            if has_clear_answer(match, hint):
                puzzles.append((match, hint))

    print(f"\nThe {len(gaps)} mistakes of {len(matches)} matches")
    same = sum(gap < 0.0005 for gap in gaps)
    report("Costs that the hint gives too", f"{same}; the largest gap is {max(gaps):.4f}")
    return compare_answers("Clear answers that gnubg shares", puzzles)


async def measure_starters(engine: Engine) -> bool:
    puzzles = [(match, await engine.hint(match, user=0)) for match in starter_set()]
    return compare_answers("\nStarter puzzles that gnubg shares", puzzles)


async def measure_lookups(engine: Engine, matches: Matches) -> bool:
    assert GNUBG is not None
    gaps = defaultdict(list)
    turns = [black_to_play(match) for match in choices_in(matches)]
    for figure, gap in (*score_gaps(GNUBG), *race_gaps(GNUBG, turns)):
        gaps[figure].append(abs(gap))
    print("\nLookups, against gnubg's")
    met = True
    for figure, own in gaps.items():
        measured = f"{len(own)}; the largest gap is {max(own):.5f}"
        met &= report(figure, measured, "at most 0.001", max(own) <= 0.001)

    plays, start = [], Match.start(Terms(format=Format.SINGLE, length=0))
    for dice in (dice for dice in ROLLS if not dice.is_double):
        match = apply(start, Roll(dice))
        best = (await engine.hint(match, user=0)).plays[0]
        plays.append((write_xgid(match), write_play(match.game.position, dice, best.steps)))
    losses = [play["loss"] for play in ask_gnubg(plays=plays)]
    same = f"{sum(loss < 1e-6 for loss in losses)} of {len(losses)}"
    report("Opening plays that gnubg ranks first", f"{same}; the worst costs {max(losses):.3f}")
    return met


def compare_answers(what: str, puzzles: list[tuple[Match, Hint]]) -> bool:
    plays, cubes = [], []
    for match, hint in puzzles:
        game = match.game
        if hint.cube:
            undoubled = replace(match, game=replace(game, phase=Phase.TO_ROLL))
            cubes.append((write_xgid(black_to_play(undoubled)), hint.cube.action))
        else:
            notation = write_play(game.position, game.dice, hint.plays[0].steps)
            plays.append((write_xgid(black_to_play(match)), notation))
    on_plays = [play["loss"] < 1e-6 for play in ask_gnubg(plays=plays)]
    theirs = ask_gnubg(cubes=[xgid for xgid, _ in cubes])
    on_cubes = [best in cube_actions(**c) for (_, best), c in zip(cubes, theirs, strict=True)]
    for (xgid, _), agreed in zip(plays + cubes, on_plays + on_cubes, strict=True):
        if not agreed:
            print(f"gnubg disputes {xgid}")
    measured = f"{sum(on_plays)} of {len(plays)} plays, {sum(on_cubes)} of {len(cubes)} cubes"
    return report(what, measured, "at least 98%", mean(on_plays + on_cubes) >= 0.98)


def cube_actions(no_double: float, take: float, drop: float) -> tuple[Double | None, Take | Drop]:
    return Double() if min(take, drop) > no_double else None, Take() if take < drop else Drop()


async def measure(args: argparse.Namespace) -> bool:
    matches = read_matches(args.matches)
    cannot_compare = (
        why_unavailable(BACKGAMMON)
        or (GNUBG is None and "gnubg is not installed.")
        or (not matches and f"There are no match files in {args.matches}; see --matches.")
    )
    # On a busy machine a worker can wait long for a core, which is no hang.
    engine, met = Engine(seconds=600), True
    reviews: dict[Path, Review] = {}
    try:
        if cannot_compare:
            print(f"Skipped the comparisons with GNU Backgammon. {cannot_compare}")
        if "plays" in args.only and not cannot_compare:
            met &= await measure_plays(engine, matches, args.positions)
        if "reviews" in args.only and not cannot_compare:
            met &= await measure_reviews(engine, matches, reviews)
        if "reasons" in args.only and not cannot_compare:
            met &= await measure_reasons(engine, matches, reviews)
        if "puzzles" in args.only and not cannot_compare:
            met &= await measure_puzzles(engine, matches, reviews)
        if "starters" in args.only and not cannot_compare:
            met &= await measure_starters(engine)
        if "lookups" in args.only and not cannot_compare:
            met &= await measure_lookups(engine, matches)
        if "levels" in args.only:
            await measure_levels(engine, args.decisions)
    finally:
        await engine.close()
    return met


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.engine", description=__doc__)
    default = HERE.parent.parent / "shared" / "matches"
    parser.add_argument("--matches", type=Path, default=default, metavar="DIR")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--positions", type=int, default=sized(500, 5), help="for the top level")
    parser.add_argument("--decisions", type=int, default=sized(1500, 10), help="for each level")
    return 0 if asyncio.run(measure(parser.parse_args())) else 1


if __name__ == "__main__":
    sys.exit(main())
