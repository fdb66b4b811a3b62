import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.backgammon.engine import Engine, Failed, Level, Unavailable
from bot.backgammon.engine.worker import supervisor
from bot.backgammon.rules import Move
from tests.backgammon.engine.situations import needs_bgsage, situation

pytestmark = needs_bgsage
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="uses /proc or POSIX signals")

OPENING = situation(dice=(3, 1))
ROOT = Path(__file__).parents[3]


async def makes_the_five_point(engine):
    move = await engine.decide(OPENING, Level.MASTER)
    return isinstance(move, Move) and {step.target for step in move.steps} == {5}


async def test_a_killed_worker_is_replaced(own_engine):
    assert await makes_the_five_point(own_engine)
    first = own_engine.worker_pid
    os.kill(first, signal.SIGTERM)
    assert await makes_the_five_point(own_engine)
    assert own_engine.worker_pid != first


@on_linux
async def test_a_hung_worker_is_replaced(own_engine, monkeypatch):
    assert await makes_the_five_point(own_engine)
    first = own_engine.worker_pid
    os.kill(first, signal.SIGSTOP)
    # Only the first alarm is brought forward, so the replacement may take its time to start.
    timer, delays = supervisor.threading.Timer, iter([0.05])
    monkeypatch.setattr(
        supervisor.threading, "Timer", lambda seconds, kill: timer(next(delays, seconds), kill)
    )
    assert await makes_the_five_point(own_engine)
    assert own_engine.worker_pid != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)


async def test_a_worker_that_never_answers_is_given_up_on():
    engine = Engine(quick=True, seconds=0.001)
    with pytest.raises(Failed, match="try again"):
        await engine.decide(OPENING, Level.MASTER)
    assert engine.worker_pid is None


async def test_an_engine_that_does_not_load_is_unavailable(own_engine, tmp_path, monkeypatch):
    (tmp_path / "bgbot_cpp.py").write_text("print('noise')\nraise ImportError('wrong libc')")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Unavailable, match="does not load"):
        await own_engine.decide(OPENING, Level.MASTER)


async def test_closing_fails_the_work_in_hand_and_starts_no_more(own_engine):
    waiting = [asyncio.create_task(own_engine.decide(OPENING, Level.MASTER)) for _ in range(3)]
    await own_engine.close()
    outcomes = await asyncio.gather(*waiting, return_exceptions=True)
    assert isinstance(outcomes[-1], Failed)
    assert own_engine.worker_pid is None


@on_linux
async def test_the_worker_is_modest_and_knows_no_secret(own_engine, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "hush-hush")
    tasks = asyncio.all_tasks()
    assert await makes_the_five_point(own_engine)
    assert asyncio.all_tasks() == tasks
    assert b"hush-hush" not in environment_of(own_engine.worker_pid)
    assert os.getpriority(os.PRIO_PROCESS, own_engine.worker_pid) == min(19, os.nice(0) + 5)


def environment_of(pid):
    return Path(f"/proc/{pid}/environ").read_bytes()


BOT = """
import asyncio, sys
from bot.backgammon.engine import Engine, Level
from bot.backgammon.notation import read_id
engine = Engine(quick=True)
opening = read_id("XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10")
idle = engine.worker_pid
asyncio.run(engine.decide(opening, Level.MASTER))
print(idle, "numpy" in sys.modules, "bgsage" in sys.modules, engine.worker_pid, flush=True)
input()
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@on_linux
def test_the_bot_stays_light_and_its_worker_dies_with_it():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", BOT], cwd=ROOT, text=True, **pipes) as bot:
        *loaded, worker = bot.stdout.readline().split()
        assert loaded == ["None", "False", "False"]
        assert is_running(worker)
        bot.kill()
    give_up = time.monotonic() + 60
    while is_running(worker) and time.monotonic() < give_up:
        time.sleep(0.02)
    assert not is_running(worker)
