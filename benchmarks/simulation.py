"""The simulated server, for longer: `python -m benchmarks.simulation [SERVERS [STEPS]]`."""

import argparse
import os
import random
import subprocess
import sys

from benchmarks.measures import sized


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.simulation", description=__doc__)
    parser.add_argument("servers", nargs="?", type=int, default=sized(20))
    parser.add_argument("steps", nargs="?", type=int, default=sized(400, least=60))
    chosen = parser.parse_args()
    seeds = " ".join(map(str, random.sample(range(1_000_000), chosen.servers)))
    print(f"{chosen.steps} steps on each of the seeds {seeds}", flush=True)
    settings = {"SIMULATION_SEEDS": seeds, "SIMULATION_STEPS": str(chosen.steps)}
    arguments = ["tests/simulation/test_simulation.py", "-q", "-n", "auto", "--show-capture=no"]
    command = [sys.executable, "-m", "pytest", *arguments]
    return subprocess.run(command, env=os.environ | settings, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
