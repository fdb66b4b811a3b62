import asyncio

import pytest

from bot.engine import Busy, Level
from bot.engine.engine import MOST_HINTS, MOST_REVIEWS
from bot.engine.worker.job_queue import JobQueue, Priority
from bot.rules import Dice, GameLog, Move, Roll, Step
from tests.engine.situations import needs_bgsage, situation

OPENING = situation(dice=(3, 1))
TURN = (Roll(Dice(3, 1)), Move((Step(8, 5, 3), Step(6, 5, 1))))
GAMES = [GameLog(situation(), TURN)] * 5


async def served(line, order, name, priority):
    async with line.turn(priority):
        order.append(name)


async def test_moves_go_before_hints_and_hints_before_reviews():
    line, order = JobQueue(), []
    arrivals = [Priority.REVIEW, Priority.HINT, Priority.MOVE, Priority.HINT, Priority.MOVE]
    async with line.turn(Priority.REVIEW):
        tasks = [asyncio.create_task(served(line, order, *place)) for place in enumerate(arrivals)]
        await asyncio.sleep(0)
    await asyncio.gather(*tasks)
    assert order == [2, 4, 1, 3, 0]


@pytest.mark.parametrize("already_called", [False, True])
async def test_someone_who_leaves_holds_nobody_up(already_called):
    line, order = JobQueue(), []
    async with line.turn(Priority.MOVE):
        leaver, stayer = (asyncio.create_task(served(line, order, n, Priority.HINT)) for n in "ab")
        await asyncio.sleep(0)
        if not already_called:
            leaver.cancel()
    leaver.cancel()
    await stayer
    assert order == ["b"]


@needs_bgsage
async def test_reviews_take_turns_and_a_move_overtakes_them(engine):
    order, under_way = [], asyncio.Event()

    def review(user):
        def progress(done, total):
            order.append(user)
            if len(order) == 4:
                under_way.set()

        return asyncio.create_task(engine.review(GAMES, user, progress))

    reviews = [review(1), review(2)]
    await under_way.wait()
    asked_at = len(order)
    await engine.decide(OPENING, Level.MASTER)
    assert len(order) <= asked_at + 1
    await asyncio.gather(*reviews)
    both_waiting = order[max(order.index(1), order.index(2)) :][:6]
    assert both_waiting in ([1, 2] * 3, [2, 1] * 3)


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
    hints = [engine.hint(OPENING, user) for user in range(MOST_HINTS + 1)]
    reviews = [engine.review(GAMES[:1], user) for user in range(MOST_REVIEWS + 1)]
    move = engine.decide(OPENING, Level.MASTER)
    outcomes = await asyncio.gather(*hints, *reviews, move, return_exceptions=True)
    refused = [place for place, outcome in enumerate(outcomes) if isinstance(outcome, Exception)]
    assert refused == [MOST_HINTS, MOST_HINTS + MOST_REVIEWS + 1]
    assert all(isinstance(outcomes[place], Busy) for place in refused)
