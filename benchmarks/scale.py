"""The real process on large databases: `python -m benchmarks.scale [open | finished]`."""

import asyncio
import sys
import tempfile
from pathlib import Path

from benchmarks import archive, scale_finished, scale_open
from benchmarks.measures import Targets

PARTS = {"open": scale_open.measure, "finished": scale_finished.measure}


async def _run(folder: Path, parts: list[str]) -> int:
    targets, models = Targets(), folder / "models.db"
    await archive.play_models(models)
    for part in parts:
        await PARTS[part](folder, models, targets)
    return targets.exit_status


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_run(Path(folder), sys.argv[1:] or list(PARTS)))


if __name__ == "__main__":
    sys.exit(main())
