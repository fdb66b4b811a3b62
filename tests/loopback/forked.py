"""A process forked from one that has the bot imported, which is most of the cost of a start."""

import multiprocessing
import os
import sys
import threading
from multiprocessing.connection import wait
from pathlib import Path

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["bot.cli.run", "tests.loopback.child"])


class Forked:
    """Stands in for `process.start`, and for the `Popen` that it returns."""

    def __init__(
        self, arguments: list[str], folder: Path, environment: dict[str, str], log: Path
    ) -> None:
        log.touch()
        self._process = _context.Process(target=_run, args=(arguments, folder, environment, log))
        self._process.start()
        self._reading = threading.Lock()  # the exit status can be read from its pipe only once
        self.pid = self._process.pid

    def terminate(self) -> None:
        if self.poll() is None:
            self._process.terminate()

    def kill(self) -> None:
        if self.poll() is None:
            self._process.kill()

    def poll(self) -> int | None:
        with self._reading:
            return self._process.exitcode

    def wait(self, timeout: float | None = None) -> int | None:
        if not wait([self._process.sentinel], timeout):
            raise TimeoutError("The process is still running")
        return self.poll()


def _run(arguments: list[str], folder: Path, environment: dict[str, str], log: Path) -> None:
    from tests.loopback import child

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("wb") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    sys.argv[1:] = arguments
    child.main()
