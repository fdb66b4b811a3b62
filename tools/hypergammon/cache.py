"""Keeps full-precision solutions, half a gigabyte each, outside the repository."""

import os
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "backgammon-bot"
SOLUTION = "hypergammon.npy"
FIVE_AWAY = "hypergammon-five-away.npy"


def keep(values: NDArray[np.float32], path: Path) -> None:
    """Writes under another name first, so that an interrupted run leaves no half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part.npy")
    np.save(unfinished, values)
    unfinished.replace(path)


def cached(path: Path, build: Callable[[], NDArray[np.float32]]) -> NDArray[np.float32]:
    if not path.exists():
        keep(build(), path)
    return np.load(path, mmap_mode="r")
