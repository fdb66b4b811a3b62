"""`python -m benchmarks [NAME...]` runs those named, or all, each in a process of its own."""

import argparse
import subprocess
import sys

NAMES = (
    "picture",
    "autocomplete",
    "taps",
    "files",
    "move",
    "load",
    "versus",
    "records",
    "void",
    "memory",
    "scale",
    "crashes",
    "simulation",
    "tournament",
    "engine",
    "hypergammon",
)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(NAMES))
    names = parser.parse_args().names or NAMES
    for name in names:
        if name not in NAMES:
            parser.error(f"there is no benchmark {name}; choose from {', '.join(NAMES)}")
    failed = []
    for name in names:
        print(f"\n== {name} ==", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    if failed:
        print(f"\nFailed, or missed a target: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
