"""The one way in: the opponent, hints, rollouts and reviews, all computed in worker processes."""

import asyncio
import random
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from cachetools import LRUCache

from bot.backgammon.engine.analysis.grading import Grade
from bot.backgammon.engine.analysis.hint import Hint, advise
from bot.backgammon.engine.analysis.judging import Verdict, is_judged, judge_choice, judge_each
from bot.backgammon.engine.analysis.rollout import averaged, batches, can_roll_out, roll_out
from bot.backgammon.engine.analysis.sorting import game_plans
from bot.backgammon.engine.analysis.totals import add_up, to_judge
from bot.backgammon.engine.availability import require_available
from bot.backgammon.engine.evaluator import Depth
from bot.backgammon.engine.kinds import DecisionKind
from bot.backgammon.engine.opponent import choose
from bot.backgammon.engine.review import Review
from bot.backgammon.engine.validation import check
from bot.backgammon.engine.worker.job_queue import Priority, UserSlots
from bot.backgammon.engine.worker.machine import room_for_workers
from bot.backgammon.engine.worker.pool import Progress, WorkerPool
from bot.backgammon.rules import (
    Action,
    Choice,
    Event,
    GameLog,
    Illegal,
    Level,
    Match,
    Move,
    Phase,
    Position,
    Refusal,
    Variant,
    only_play,
)
from bot.runtime.i18n import Message

MOST_HINTS = 16
MOST_REVIEWS = 8
MOST_ROLLOUTS = 4
MOST_CORES = 3

# A second worker takes about as long to start as this many actions take to judge.
_WORTH_A_WORKER = 40
# Handing a job over costs the bot about a tenth of what one action costs the worker.
_ACTIONS_IN_A_JOB = 12
_HINTS_KEPT = 64
_MOST_PREPARED = 4


class Engine:
    """Plays, gives hints and reviews matches, in worker processes.

    `quick` judges everything at the lowest depth. A job that computes for `seconds` has hung. Where
    a `user` is None nobody is waiting, so the work is never `Busy` and goes last.
    """

    def __init__(self, quick: bool = False, *, seconds: float = 30) -> None:
        self._depth = Depth.QUICK if quick else Depth.DEEP
        # Long work has processes of its own, so that no move or hint ever queues behind it.
        self._live = WorkerPool(1, niceness=5, seconds=seconds)
        cores = 1 if quick else min(MOST_CORES, room_for_workers())
        self._long = WorkerPool(cores, niceness=10, seconds=seconds)
        self._hints = UserSlots(MOST_HINTS)
        self._reviews = UserSlots(MOST_REVIEWS)
        self._rollouts = UserSlots(MOST_ROLLOUTS)
        self._recent: LRUCache[Match, Hint] = LRUCache(_HINTS_KEPT)
        self._preparing: dict[Match, asyncio.Task[None]] = {}
        for pool in (self._live, self._long):
            weakref.finalize(self, pool.close)

    @property
    def worker_pid(self) -> int | None:
        """Return the process ID of the worker for moves and hints, once it has had work."""
        return next(iter(self._live.pids), None)

    @property
    def worker_pids(self) -> list[int]:
        return [*self._live.pids, *self._long.pids]

    async def decide(self, match: Match, level: Level) -> Action | None:
        """What `match.to_act` does. None means to roll without doubling. Never `Busy`."""
        _check_decision(match)
        game = match.game
        if not game.resignation:
            if game.phase is Phase.TO_ROLL and not match.may_double:
                return None
            if game.dice and (steps := only_play(game.position, game.dice)) is not None:
                return Move(steps)
        arguments = match, level, self._depth, random.getrandbits(64)
        return await self._live.run(Priority.MOVE, choose, match.terms.variant, *arguments)

    async def hint(self, match: Match, user: int | None) -> Hint:
        """Return the advice on a decision. With `grade`, it prices any answer to it."""
        _check_decision(match)
        if hint := self._recent.get(match):
            return hint
        pool, priority = (
            (self._long, Priority.UNASKED) if user is None else (self._live, Priority.HINT)
        )
        with self._hints.held_by(user):
            if preparing := self._preparing.get(match):
                await asyncio.wait([preparing])
            return self._recent.get(match) or await self._advise(pool, priority, match)

    def prepare_hint(self, match: Match) -> None:
        """Starts on a hint that will probably be asked for, where no move can queue behind it."""

        async def prepare() -> None:
            with suppress(Refusal):  # whoever asks for the hint is told
                _check_decision(match)
                await self._advise(self._long, Priority.HINT, match)

        known = match in self._recent or match in self._preparing
        if not known and len(self._preparing) < _MOST_PREPARED:
            self._preparing[match] = task = asyncio.create_task(prepare())
            task.add_done_callback(lambda _: self._preparing.pop(match))

    async def _advise(self, pool: WorkerPool, priority: Priority, match: Match) -> Hint:
        hint = await pool.run(priority, advise, match.terms.variant, match, self._depth)
        self._recent[match] = hint
        return hint

    async def roll_out(
        self, match: Match, user: int, made: Choice = None, progress: Progress | None = None
    ) -> Hint:
        """A deeper look at the cube, or at the leading plays and the one `made`."""
        with self._rollouts.held_by(user):
            hint = await self.hint(match, user)
            if not can_roll_out(match, hint):
                raise Illegal(Message("A deeper look cannot change this answer."))
            jobs = batches(match, hint, made, self._depth)
            results = await self._long.run_each(
                Priority.ROLLOUT, roll_out, match.terms.variant, jobs, MOST_CORES, progress
            )
        return averaged(match, hint, results)

    async def grade(self, match: Match, made: Choice) -> Grade | None:
        """Grade a choice at once, as its review will. None does not count towards PR."""
        _check_decision(match)
        variant, depth = match.terms.variant, min(self._depth, Depth.SELECTIVE)
        return await self._live.run(Priority.HINT, judge_choice, variant, match, made, depth)

    async def game_plans(
        self, variant: Variant, positions: Sequence[Position]
    ) -> list[DecisionKind | None]:
        """Return the kind of each position, for the player on roll."""
        require_available(variant)
        return await self._live.run(Priority.HINT, game_plans, variant, positions)

    async def judge(self, played: Mapping[int, Event]) -> dict[int, Verdict]:
        """A few actions of a match in play, by their places in it, for its review to come."""
        actions = {n: event[:2] for n, event in played.items() if is_judged(*event[:2])}
        if not actions:
            return {}
        for before, _ in actions.values():
            check(before)
        variant, depth = before.terms.variant, min(self._depth, Depth.SELECTIVE)
        require_available(variant)
        return await self._long.run(Priority.AHEAD, judge_each, variant, actions, depth)

    async def review(
        self,
        games: Sequence[GameLog],
        user: int | None,
        progress: Progress | None = None,
        *,
        judged: Mapping[int, Verdict] | None = None,
        hidden: Callable[[Position], bool] | None = None,
    ) -> Review:
        """Judge every action of a match.

        `judged` comes from `judge`. An action on a `hidden` board is left out.
        """
        known = dict(judged or {})
        with self._reviews.held_by(user):
            actions, withheld = await asyncio.to_thread(to_judge, games, hidden)
            left = {n: action for n, action in actions.items() if n not in known}
            priority = Priority.UNASKED if user is None else Priority.REVIEW
            known |= await self._judge_all(games, left, priority, progress)
            return replace(await asyncio.to_thread(add_up, games, known), withheld=withheld)

    async def review_of_one(
        self, games: Sequence[GameLog], chosen: Mapping[int, Action], user: int
    ) -> Review:
        """Review only what one person chose, by places in the match. It need not have been played.

        The review's losses and mistakes are theirs. Its chances and luck mean nothing.
        """
        with self._reviews.held_by(user):
            actions, _ = await asyncio.to_thread(to_judge, games, None)
            own = {n: (before, chosen[n]) for n, (before, _) in actions.items() if n in chosen}
            known = await self._judge_all(games, own, Priority.REVIEW, None)
            return await asyncio.to_thread(add_up, games, known)

    async def _judge_all(
        self,
        games: Sequence[GameLog],
        actions: Mapping[int, tuple[Match, Action]],
        priority: Priority,
        progress: Progress | None,
    ) -> dict[int, Verdict]:
        variant, depth = games[0].start.terms.variant, min(self._depth, Depth.SELECTIVE)
        require_available(variant)
        items = list(actions.items())
        starts = range(0, len(items), _ACTIONS_IN_A_JOB)
        jobs = {start: (dict(items[start : start + _ACTIONS_IN_A_JOB]), depth) for start in starts}
        at_once = 1 + len(items) // _WORTH_A_WORKER
        judged = await self._long.run_each(priority, judge_each, variant, jobs, at_once, progress)
        return {place: verdict for job in judged.values() for place, verdict in job.items()}

    async def close(self) -> None:
        """Stops the workers for good. Work still waiting raises `Failed`."""
        for pool in (self._live, self._long):
            await asyncio.to_thread(pool.close)
        if self._preparing:
            await asyncio.wait(self._preparing.values())


def _check_decision(match: Match) -> None:
    check(match)
    if match.to_act is None:
        raise Illegal(Message("The game has not started: the opening roll comes first."))
    require_available(match.terms.variant)
