"""SIGKILL at random moments in play, 300 times: `python -m benchmarks.crashes [KILLS]`."""

import asyncio
import random
import sys
import tempfile
from pathlib import Path

from benchmarks.measures import sized
from tests.loopback.crashes import Crashes
from tests.loopback.server import Loopback

KILLS = sized(300, least=2)


async def _run(folder: Path, kills: int) -> int:
    async with Loopback() as discord:
        crashes = Crashes(discord, folder, random.Random())
        for number in range(1, kills + 1):
            known = len(crashes.problems)
            await crashes.kill_in_play()
            for problem in crashes.problems[known:]:
                print(f"At kill {number}: {problem}", flush=True)
            if number % 20 == 0:
                print(f"{number} kills, {len(crashes.problems)} problems", flush=True)
        await crashes.start_once_more()
    ((actions, rated),) = crashes.onlooker.rows(
        "SELECT (SELECT count(*) FROM actions), (SELECT count(*) / 2 FROM rating_changes)"
    )
    crashes.onlooker.look_away()
    tally = crashes.tally
    boards = sum(shown.board is not None for shown in crashes.shown)
    print(f"{tally['kills']} kills over {actions:,} actions and {rated:,} rated results.")
    print(f"Messages checked against the disk: {boards:,}")
    print(f"Committed but unshown at a kill, and posted after it: {tally['unshown']:,}")
    print(f"Votes acknowledged, and checked against the disk: {len(crashes.voters.counted):,}")
    print(f"Turns of the computer cut short, and then finished: {tally['thinking']:,}")
    print(f"Refused, lost, changed, rated twice or damaged: {len(crashes.problems)} (target: 0)")
    for problem in crashes.problems:
        print(problem)
    return 1 if crashes.problems else 0


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_run(Path(folder), int(sys.argv[1]) if sys.argv[1:] else KILLS))


if __name__ == "__main__":
    sys.exit(main())
