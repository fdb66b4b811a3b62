"""Starts the worker when there is work, ends it when idle, and replaces it if it dies or hangs.

At its low priority a sound worker may wait minutes for a core, so time alone proves no hang. One
that computes without end stops itself, by processor time. One that sleeps on a job is killed here.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from bot.backgammon.engine.errors import Failed, Unavailable
from bot.backgammon.rules import Variant
from bot.runtime.i18n import Message

log = logging.getLogger(__name__)

PATIENCE = 20
"""How many times its limit a job may last, where the system does not say what a process awaits."""
IDLE_SECONDS = 300.0
"""How long a worker is kept without a job. Starting another takes about a second."""

# Only what Python needs to start, so that no secret reaches the worker, whatever its name.
_INHERITED = (
    "DYLD_LIBRARY_PATH",
    "LANG",
    "LC_ALL",
    "LD_LIBRARY_PATH",
    "PATH",
    "PYTHONDONTWRITEBYTECODE",
    "PYTHONHOME",
    "SYSTEMROOT",
)
ONE_THREAD = {
    "MKL_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}


class Supervisor:
    """Keeps one worker process. `run` is for one thread at a time, and `close` for any."""

    def __init__(self, niceness: int, seconds: float) -> None:
        self._niceness = niceness
        self._seconds = seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._lock = threading.Lock()
        self._in_a_job = threading.Lock()
        self._idle: threading.Timer | None = None

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process else None

    def run(self, job: Callable[..., Any], variant: Variant, *arguments: object) -> Any:
        """Run `job(evaluator, *arguments)` in the worker, and wait.

        Jobs change nothing, so a retry is safe.
        """
        with self._in_a_job:
            self._cancel_idle_timer()
            try:
                return self._run(job, variant, arguments)
            finally:
                if self._process:
                    self._idle = threading.Timer(IDLE_SECONDS, self._stop_if_still_idle)
                    self._idle.daemon = True
                    self._idle.start()

    def _stop_if_still_idle(self) -> None:
        with self._in_a_job:
            if self._idle is threading.current_thread():  # a job since then has set another
                self.stop()

    def _cancel_idle_timer(self) -> None:
        if self._idle:
            self._idle.cancel()

    def _run(self, job: Callable[..., Any], variant: Variant, arguments: tuple[object, ...]) -> Any:
        request = pickle.dumps((job, variant, arguments, self._seconds))
        for _ in range(2):
            try:
                reply = self._ask(self._started(), request)
            except (EOFError, OSError, ValueError, pickle.UnpicklingError) as error:
                status = self.stop()
                if not self._closed:
                    trouble = "The engine's worker died or hung in %s, with status %s: %r"
                    log.warning(trouble, job.__name__, status, error)
                continue
            if isinstance(reply, Unavailable):
                raise reply
            return reply
        raise Failed(Message("The engine stopped working. Nothing is lost: try again in a moment."))

    def close(self) -> None:
        self._closed = True
        self.stop()
        self._cancel_idle_timer()

    def _ask(self, process: subprocess.Popen[bytes], request: bytes) -> Any:
        assert process.stdin and process.stdout
        # Windows cannot wait on a pipe with a timeout, but a kill ends the read everywhere.
        answered = threading.Event()
        seconds = self._seconds if sys.platform == "linux" else PATIENCE * self._seconds
        alarm = threading.Timer(seconds, partial(_kill_once_idle, process, answered))
        alarm.daemon = True
        alarm.start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            return pickle.load(process.stdout)
        finally:
            answered.set()
            alarm.cancel()

    def _started(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise Failed(Message("The engine is shutting down. Try again in a moment."))
            if self._process is None:
                # Not multiprocessing, which passes on the environment and re-imports __main__.
                self._process = subprocess.Popen(
                    [
                        sys.executable,
                        "-P",
                        "-m",
                        "bot.backgammon.engine.worker.process",
                        str(self._niceness),
                    ],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=_environment(),
                    creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
                )
            return self._process

    def stop(self) -> int | None:
        """Ends the process, and returns its exit status. The next job starts another."""
        with self._lock:
            process, self._process = self._process, None
        if process is None:
            return None
        process.kill()
        process.wait()
        # Input first: on Windows `process` may be a launcher, whose child exits on seeing it end.
        for pipe in (process.stdin, process.stdout):
            assert pipe is not None
            with suppress(OSError):
                pipe.close()
        return process.returncode


def _kill_once_idle(process: subprocess.Popen[bytes], answered: threading.Event) -> None:
    while _is_at_work(process.pid):
        if answered.wait(1):
            return
    if not answered.is_set():
        process.kill()


def _is_at_work(pid: int) -> bool:
    """Linux says that one of its threads is running, or waiting for a core or for the disk."""
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").glob("*/stat"):
            with suppress(OSError):
                if thread.read_bytes().rpartition(b") ")[2].startswith((b"R", b"D")):
                    return True
    return False


def _environment() -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **ONE_THREAD,
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
