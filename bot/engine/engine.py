"""The one way in: the opponent, hints and reviews, all computed in a worker process."""

import asyncio
import random
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot.engine.analysis.hint import Hint, advise
from bot.engine.analysis.judging import judge
from bot.engine.analysis.totals import add_up, to_judge
from bot.engine.availability import require_available
from bot.engine.evaluator import Depth
from bot.engine.opponent import choose
from bot.engine.review import Review
from bot.engine.validation import check
from bot.engine.worker.job_queue import JobQueue, Priority, UserSlots
from bot.engine.worker.supervisor import Supervisor
from bot.i18n import Message
from bot.rules import Action, GameLog, Illegal, Level, Match, Move, Phase, only_play

MOST_HINTS = 16
MOST_REVIEWS = 8

T = TypeVar("T")


class Engine:
    """`quick` judges everything at the lowest depth. A job that outlasts `seconds` has hung."""

    def __init__(self, quick: bool = False, *, seconds: float = 30) -> None:
        self._depth = Depth.QUICK if quick else Depth.DEEP
        self._supervisor = Supervisor(seconds)
        # One thread keeps jobs apart even when a caller is cancelled half-way through its own.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="engine")
        self._queue = JobQueue()
        self._hints = UserSlots(MOST_HINTS)
        self._reviews = UserSlots(MOST_REVIEWS)
        weakref.finalize(self, self._supervisor.close)

    @property
    def worker_pid(self) -> int | None:
        """None until there has been work."""
        return self._supervisor.pid

    async def decide(self, match: Match, level: Level) -> Action | None:
        """What `match.to_act` does. None means to roll without doubling. Never `Busy`."""
        _check_decision(match)
        game = match.game
        if not game.resignation:
            if game.phase is Phase.TO_ROLL and not match.may_double:
                return None
            if game.dice and (steps := only_play(game.position, game.dice)) is not None:
                return Move(steps)
        seed = random.getrandbits(64)
        return await self._run(Priority.MOVE, choose, match, level, self._depth, seed)

    async def hint(self, match: Match, user: int) -> Hint:
        _check_decision(match)
        with self._hints.held_by(user):
            return await self._run(Priority.HINT, advise, match, self._depth)

    async def review(
        self,
        games: Sequence[GameLog],
        user: int,
        progress: Callable[[int, int], None] | None = None,
    ) -> Review:
        """`progress(done, total)` is called on the event loop, after each action is judged."""
        depth = min(self._depth, Depth.SELECTIVE)
        with self._reviews.held_by(user):
            actions = await asyncio.to_thread(to_judge, games)
            require_available(games[0].start.terms.variant)
            verdicts = {}
            for place, (before, action) in actions.items():
                verdicts[place] = await self._run(Priority.REVIEW, judge, before, action, depth)
                if progress:
                    progress(len(verdicts), len(actions))
            return await asyncio.to_thread(add_up, games, verdicts)

    async def close(self) -> None:
        """Stops the worker for good. Work still waiting raises `Failed`."""
        await asyncio.to_thread(self._supervisor.close)

    async def _run(
        self, priority: Priority, job: Callable[..., T], match: Match, *arguments: object
    ) -> T:
        async with self._queue.turn(priority):
            reply: T = await asyncio.get_running_loop().run_in_executor(
                self._thread, self._supervisor.run, job, match.terms.variant, match, *arguments
            )
            return reply


def _check_decision(match: Match) -> None:
    check(match)
    if match.to_act is None:
        raise Illegal(Message("The game has not started: the opening roll comes first."))
    require_available(match.terms.variant)
