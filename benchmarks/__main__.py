"""`python -m benchmarks [NAME...]` runs those named, or all, each in a process of its own."""

import argparse
import os
import subprocess
import sys
import time

from benchmarks.measures import SIZE

NAMES = (
    "picture",
    "autocomplete",
    "taps",
    "uploads",
    "files",
    "move",
    "load",
    "versus",
    "records",
    "void",
    "moving_in",
    "memory",
    "small_club",
    "scale",
    "limits",
    "typed",
    "timeout",
    "crashes",
    "simulation",
    "tournament",
    "engine",
    "hypergammon",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    parser.add_argument(
        "--size", type=float, default=1, help="a share of the full size; 0 is the smallest"
    )
    chosen = parser.parse_args()
    names = chosen.names or NAMES
    os.environ[SIZE] = str(chosen.size)
    for name in names:
        if name not in NAMES:
            parser.error(f"there is no benchmark {name}; choose from {', '.join(NAMES)}")
    failed = []
    for name in names:
        print(f"\n== {name} ==", flush=True)
        began = time.monotonic()
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
        print(f"It took {time.monotonic() - began:.0f} s.", flush=True)
    if failed:
        print(f"\nFailed, or missed a target: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
