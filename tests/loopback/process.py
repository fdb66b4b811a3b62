"""Starts `backgammon-bot run` in a folder of its own, watches it, and ends it."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from tests.loopback.channels import PATIENCE
from tests.loopback.rest import TOKEN
from tests.loopback.server import until

CHECKOUT = Path(__file__).resolve().parents[2]
DATABASE = Path("data/backgammon.db")
_INHERITED = ("PATH", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")


def start(
    arguments: list[str], folder: Path, environment: dict[str, str], log: Path
) -> subprocess.Popen[bytes]:
    with log.open("wb") as file:
        return subprocess.Popen(
            [sys.executable, "-m", "tests.loopback.child", *arguments],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=file,
            stderr=file,
        )


class Process:
    """`folder` must be a temporary one, since the bot reads the `.env` that it finds there."""

    def __init__(
        self, port: int, folder: Path, command: Sequence[str] = ("bot", "run"), **settings: str
    ) -> None:
        self._log = folder / f"{len(list(folder.glob('*.log')))}.log"
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment |= {"PYTHONPATH": str(CHECKOUT), "DISCORD_TOKEN": TOKEN, **settings}
        self._child = start([str(port), *command], folder, environment, self._log)
        self.pid = self._child.pid

    async def __aenter__(self) -> Self:
        try:
            return await self.ready()
        except BaseException:
            self.kill()
            raise

    async def __aexit__(self, *_: object) -> None:
        self.kill()

    @property
    def log(self) -> str:
        """Standard output and standard error together."""
        return self._log.read_text(errors="replace")

    @property
    def errors(self) -> list[str]:
        return [line for line in self.log.splitlines() if " ERROR " in line or "Traceback" in line]

    @property
    def running(self) -> bool:
        return self._child.poll() is None

    async def logs(self, words: str) -> None:
        await until(lambda: words in self.log or not self.running)
        if words not in self.log:
            raise RuntimeError(f"The bot ended without logging {words!r}:\n{self.log}")

    async def ready(self) -> Self:
        await self.logs("Ready in")
        return self

    async def exit_status(self) -> int:
        return await asyncio.to_thread(self._child.wait, PATIENCE)

    def terminate(self) -> None:
        self._child.terminate()

    def kill(self) -> None:
        self._child.kill()
        self._child.wait()
