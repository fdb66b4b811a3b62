"""The engine's time limit counts only its own work, and hints can be made ahead."""

import asyncio
import sys
import time

import pytest

from bot.backgammon.engine import Engine, Failed
from bot.backgammon.engine.worker import machine, supervisor
from bot.backgammon.engine.worker.supervisor import Supervisor
from bot.backgammon.rules import BACKGAMMON
from tests.backgammon.engine.situations import needs_bgsage, situation

pytestmark = needs_bgsage


def spin(_):
    while True:
        pass


def nap(_, seconds):
    time.sleep(seconds)
    return "done"


@pytest.mark.skipif(sys.platform != "linux", reason="uses /proc and a timer of processor time")
def test_only_computing_counts_against_a_worker_that_is_at_work(monkeypatch, caplog):
    worker = Supervisor(0, 60)
    try:
        worker.run(nap, BACKGAMMON, 0)
        first, worker._seconds = worker.pid, 0.1
        with monkeypatch.context() as waiting_for_a_core:
            waiting_for_a_core.setattr(supervisor, "_is_at_work", lambda _: True)
            assert (worker.run(nap, BACKGAMMON, 0.4), worker.pid) == ("done", first)
        with pytest.raises(Failed):
            worker.run(spin, BACKGAMMON)
        assert "in spin, with status -27" in caplog.records[0].getMessage()  # SIGPROF
    finally:
        worker.close()


def test_an_idle_worker_ends_and_the_next_job_starts_another(monkeypatch, caplog):
    worker = Supervisor(0, 60)
    try:
        monkeypatch.setattr(supervisor, "IDLE_SECONDS", 0.05)
        worker.run(nap, BACKGAMMON, 0)
        assert worker.run(nap, BACKGAMMON, 0.2) == "done"  # a job is not idleness
        worker._idle.join(10)
        assert worker.pid is None
        assert worker.run(nap, BACKGAMMON, 0) == "done" and not caplog.records
    finally:
        worker.close()


@pytest.mark.parametrize(("megabytes", "workers"), [(400, 1), (512, 1), (1024, 2), (8192, 4)])
def test_a_small_container_on_a_large_machine_gets_few_workers(
    monkeypatch, tmp_path, megabytes, workers
):
    (tmp_path / "limit").write_text(f"{megabytes * 2**20}\n")
    monkeypatch.setattr(machine, "_CONTAINER_LIMITS", [tmp_path / "limit"])
    monkeypatch.setattr("os.cpu_count", lambda: 4)
    monkeypatch.setattr("os.sysconf", lambda _: 2**20, raising=False)
    assert machine.room_for_workers() == workers


async def test_a_prepared_hint_is_computed_once_and_away_from_moves():
    engine, match = Engine(quick=True), situation(dice=(3, 1))
    try:
        engine.prepare_hint(match)
        hints = await asyncio.gather(engine.hint(match, 1), engine.hint(match, 2))
        assert hints[0] is hints[1]
        assert {step.target for step in hints[0].plays[0].steps} == {5}
        assert (engine.worker_pid, len(engine.worker_pids)) == (None, 1)
    finally:
        await engine.close()
