import asyncio
import os
import signal
import sys

import pytest

from bot.backgammon.engine import Busy, Engine, Level
from bot.backgammon.engine.engine import MOST_HINTS, MOST_REVIEWS
from bot.backgammon.engine.worker.job_queue import JobQueue, Priority
from bot.backgammon.rules import Dice, GameLog, Move, Roll, Step
from tests.backgammon.engine.situations import needs_bgsage, situation

OPENING = situation(dice=(3, 1))
TURN = (Roll(Dice(3, 1)), Move((Step(8, 5, 3), Step(6, 5, 1))))
GAMES = [GameLog(situation(), TURN)] * 5


async def served(queue, order, name, priority):
    async with queue.turn(priority):
        order.append(name)


async def test_moves_go_before_hints_and_hints_before_reviews():
    queue, order = JobQueue(1), []
    arrivals = [Priority.REVIEW, Priority.HINT, Priority.MOVE, Priority.HINT, Priority.MOVE]
    async with queue.turn(Priority.REVIEW):
        tasks = [asyncio.create_task(served(queue, order, *place)) for place in enumerate(arrivals)]
        await asyncio.sleep(0)
    await asyncio.gather(*tasks)
    assert order == [2, 4, 1, 3, 0]


@pytest.mark.parametrize("already_called", [False, True])
async def test_someone_who_leaves_holds_nobody_up(already_called):
    queue, order = JobQueue(1), []
    async with queue.turn(Priority.MOVE):
        leaver, stayer = (asyncio.create_task(served(queue, order, n, Priority.HINT)) for n in "ab")
        await asyncio.sleep(0)
        if not already_called:
            leaver.cancel()
    leaver.cancel()
    await stayer
    assert order == ["b"]


async def test_a_second_worker_is_used_only_while_the_first_is_busy():
    queue = JobQueue(3)
    async with queue.turn(Priority.REVIEW) as first, queue.turn(Priority.REVIEW) as second:
        assert (first, second) == (0, 1)
    async with queue.turn(Priority.REVIEW) as again:
        assert again == 0


@needs_bgsage
async def test_reviews_take_turns_and_an_unasked_one_waits_for_them(engine):
    order = []
    await asyncio.gather(
        *(
            engine.review(GAMES * 8, user, lambda *_, user=user: order.append(user))
            for user in (1, 2, None)
        )
    )
    both_waiting = order[max(order.index(1), order.index(2)) :][:8]
    assert both_waiting in ([1, 2] * 4, [2, 1] * 4)


@needs_bgsage
@pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals")
async def test_moves_and_hints_go_on_while_a_review_stands_still(own_engine):
    await own_engine.review(GAMES[:1], None)
    (reviewer,) = own_engine.worker_pids
    os.kill(reviewer, signal.SIGSTOP)
    review = asyncio.create_task(own_engine.review(GAMES, None))
    assert await own_engine.decide(OPENING, Level.MASTER)
    assert (await own_engine.hint(OPENING, user=1)).plays
    assert not review.done()
    os.kill(reviewer, signal.SIGCONT)
    assert (await review).players[0].checker_decisions == 5


@needs_bgsage
async def test_spare_workers_share_a_long_review_and_then_stop(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    engine, seen = Engine(), set()
    review = await engine.review(GAMES * 5, 1, lambda *_: seen.update(engine.worker_pids))
    assert (len(seen), len(engine.worker_pids)) == (2, 1)
    assert review.players[0].checker_decisions == 25
    await engine.close()


@needs_bgsage
async def test_a_user_has_one_place_which_a_cancellation_frees(engine):
    first = asyncio.create_task(engine.review(GAMES, user=1))
    await asyncio.sleep(0)
    with pytest.raises(Busy, match="your last request"):
        await engine.review(GAMES, user=1)
    assert (await engine.hint(OPENING, user=1)).plays
    first.cancel()
    await asyncio.wait([first])
    assert (await engine.review(GAMES[:1], user=1)).players[0].checker_decisions == 1


@needs_bgsage
async def test_a_full_queue_turns_away_coaching_but_never_a_move(engine):
    hints = [engine.hint(situation(dice=(5, 5)), user) for user in range(MOST_HINTS + 1)]
    reviews = [engine.review(GAMES[:1], user) for user in range(MOST_REVIEWS + 1)]
    move = engine.decide(OPENING, Level.MASTER)
    outcomes = await asyncio.gather(*hints, *reviews, move, return_exceptions=True)
    refused = [place for place, outcome in enumerate(outcomes) if isinstance(outcome, Exception)]
    assert refused == [MOST_HINTS, MOST_HINTS + MOST_REVIEWS + 1]
    assert all(isinstance(outcomes[place], Busy) for place in refused)
