"""What the benchmarks of the real process share. They read /proc, and so need Linux."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

SIZE = "BENCHMARK_SIZE"
"""The environment variable that holds the share of its full size at which a benchmark runs."""


def sized(full: int, least: int = 1) -> int:
    """Return a count, cut to the size that was asked for."""
    return max(least, round(full * float(os.environ.get(SIZE, "1"))))


def cpu_seconds(pid: int) -> float:
    """User and system time of all its threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    """The most that has been resident at any one time."""
    (kibibytes,) = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kibibytes) * 1024 / 1e6


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def ms(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


class Targets:
    def __init__(self) -> None:
        self.exit_status = 0

    def report(self, figures: str, target: str, met: bool) -> None:
        print(f"{figures} (target: {target}; {'met' if met else 'MISSED'})", flush=True)
        if not met:
            self.exit_status = 1
