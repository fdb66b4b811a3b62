"""The clock's three promises, through play, offers, pauses, restarts, lag and failed posts.

1. Your time runs only while you can see that it does.
2. An action that Discord received in time counts.
3. Nothing that another person does costs you time or buttons, and nothing you do gains you any.
"""

import asyncio
import os
from contextlib import suppress
from functools import wraps
from itertools import count

import pytest
from hypothesis import Phase as Stage
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.backgammon.rules import Color, Format, Phase, Refusal, Terms, Win, legal_plays
from bot.matches.model.clock import State
from bot.matches.model.conditions import DAY, HOUR, TimeControl
from bot.matches.model.proposals import Proposal
from bot.matches.service.deadlines import Connection
from tests.matches.room import SERVER, Room
from tests.moves import typed

EXAMPLES = int(os.environ.get("CLOCK_EXAMPLES", "8"))
CONTROLS = (TimeControl(10, 60), TimeControl(120), TimeControl(12 * HOUR), TimeControl(3 * DAY))
SLACK = 0.05
"""Seconds. The scheduler's shortest sleep is a hundredth."""


class LaggingLine(Connection):
    """Holds back one action, which arrives just before the answer to a heartbeat."""

    on_its_way = None

    async def caught_up(self, server_id, moment, people=()):
        arrive, self.on_its_way = self.on_its_way, None
        if arrive:
            await arrive()
        return True


def step(method):
    """Run an async rule on the machine's loop, and then look at the match again."""

    @wraps(method)
    def run(self, **drawn):
        self.loop.run(method(self, **drawn))
        self.loop.run(self.look())

    return run


in_play = precondition(lambda self: self.table.is_open)
on_the_clock = precondition(lambda self: self.table.is_open and self.table.clock.is_running)


class Promises(RuleBasedStateMachine):
    def __init__(self, path):
        super().__init__()
        self.loop, self.room, self.line = asyncio.Runner(), Room(path), LaggingLine()
        self.table = None
        self.board = None
        """The match as the channel last showed it."""
        self.loop.run(self.room.open(connection=self.line))

    def teardown(self):
        with self.loop:
            self.loop.run(self.room.close())

    async def look(self):
        self.table = await self.room.latest(self.table)
        self.board = self.room.boards[self.table.id]

    @property
    def now(self):
        return self.room.core.uptime.now(SERVER)

    def times(self):
        """Each side's bank, and the time until the side on turn has none left."""
        clock = self.table.clock
        return (*clock.stopped(self.now).banks, clock.deadline(self.now) - self.now)

    async def ask(self, method, color, *values, **options):
        with suppress(Refusal):
            await self.room.do(method, self.table.seats[color], self.table, *values, **options)
        await self.look()

    async def play(self, received_at=None):
        table, turns = self.table, self.room.core.turns
        game = table.match.game
        request = self.room.request(table.seats[table.to_act], table, received_at=received_at)
        if game.phase is Phase.TO_ROLL:
            await turns.roll(request)
        else:
            await turns.move(request, typed(game, legal_plays(game.position, game.dice)[0].steps))

    @initialize(control=st.sampled_from(CONTROLS), absent=st.sampled_from([None, *Color]))
    @step
    async def start(self, control, absent):
        session = Terms(format=Format.SESSION, length=0, crawford=False)
        terms = session if control == TimeControl(120) else None
        self.table = await self.room.start(time=control, terms=terms, absent=absent)

    @precondition(lambda self: not self.table.is_open)
    @rule(control=st.sampled_from(CONTROLS), refereed=st.booleans())
    @step
    async def start_another(self, control, refereed):
        self.table = await self.room.start(time=control, refereed=refereed)

    @in_play
    @rule(share=st.sampled_from([0.1, 0.8, 1.1]))
    @step
    async def wait(self, share):
        before, was = self.times(), self.table.clock
        seconds = max(1, share * before[-1])
        await self.room.wait(seconds)
        await self.look()
        if self.table.match.over or (self.table.is_open and self.table.clock.is_out(self.now)):
            assert seconds >= before[-1], "time ran out early"
        elif self.table.is_open:
            spent = seconds if was.is_running or self.table.clock.is_running else 0
            assert self.times()[-1] >= min(before[-1], before[-1] - spent) - SLACK

    @in_play
    @rule()
    @step
    async def take_a_turn(self):
        old = self.table
        await self.play()
        await self.look()
        if old.clock.is_held and self.table.clock.is_running and self.table.to_act != old.to_act:
            assert self.board.clock.state is State.CALLED, "a clock started with no ping"

    @on_the_clock
    @rule(to_spare=st.sampled_from([0.1, 1.5, 8]), lag=st.sampled_from([2, 10]))
    @step
    async def act_through_lag(self, to_spare, lag):
        await self.room.wait(max(0, self.times()[-1] - to_spare))
        await self.look()
        old, received_at, arrives_at = self.table, self.now, self.room.now + lag

        async def arrive():
            self.room.core.uptime.expect_wake_up(lag)
            self.room.now = max(self.room.now, arrives_at)
            await self.play(received_at)

        self.line.on_its_way = arrive
        await self.room.wait(lag)
        await self.line.caught_up(SERVER, self.now)
        await self.look()
        assert self.table.is_open and self.table.version > old.version
        assert self.table.clock.state is not State.OVERDUE

    @in_play
    @rule(
        color=st.sampled_from(Color),
        what=st.sampled_from(["pause", "abort", Win.SINGLE, Win.GAMMON, "no", "auto-roll", "away"]),
    )
    @step
    async def do_something_beside_the_turn(self, color, what):
        core, old, before = self.room.core, self.table, self.times()
        is_theirs = old.clock.color is not color
        if what == "no":
            await self.ask(core.agreements.answer_whatever_waits, color, agree=False)
        elif what == "auto-roll" and is_theirs:
            await self.ask(core.turns.roll_automatically, color, old.auto_roll[color] == "off")
        elif what == "away":
            with suppress(Refusal):
                await core.holidays.begin(old.seats[color].id, core.time.wall() + DAY)
            await self.look()
        elif what in ("pause", "abort") and not old.proposals.awaited:
            await self.ask(core.agreements.propose, color, Proposal(what))
        elif isinstance(what, Win):
            await self.ask(core.turns.resign, color, what)
        assert self.times() == pytest.approx(before)
        assert self.table.version == old.version
        if is_theirs:
            assert self.table.revision == old.revision, "the live board was replaced"

    @precondition(lambda self: self.table.is_open and not self.table.match.stopping)
    @rule(color=st.sampled_from(Color))
    @step
    async def make_this_game_the_last(self, color):
        old = self.table
        await self.ask(self.room.core.turns.stop, color)
        assert (self.table.clock, self.table.revision) == (old.clock, old.revision)
        assert self.table.is_current(old.version)

    @in_play
    @rule(seconds=st.sampled_from([600, 2 * DAY]))
    @step
    async def agree_to_pause(self, seconds):
        agreements, banks = self.room.core.agreements, self.times()[:2]
        until = self.room.core.time.wall() + seconds
        await self.ask(agreements.propose, Color.BLACK, Proposal.PAUSE, until)
        await self.ask(agreements.answer, Color.WHITE, Proposal.PAUSE, agree=True)
        assert self.times()[:2] == pytest.approx(banks)

    @precondition(lambda self: self.table.is_paused)
    @rule(color=st.sampled_from(Color))
    @step
    async def resume(self, color):
        old = self.table.clock
        await self.ask(self.room.core.agreements.resume, color)
        clock = self.table.clock
        if old.state is State.PAUSED and old.here is None:
            assert (clock.state, clock.until) == (old.state, old.until), "one side cut it short"
        if clock.is_running and clock.color is not color:
            assert self.board.clock.state is State.CALLED, "a clock started with no ping"

    @in_play
    @rule(down_for=st.sampled_from([0, 8, HOUR]))
    @step
    async def restart(self, down_for):
        old, before = self.table, self.times()
        await self.room.restart(down_for, connection=self.line)
        await self.look()
        assert all(now >= was - SLACK for now, was in zip(self.times(), before, strict=True))
        if old.clock.is_running and before[-1] > DAY:
            assert self.table.revision == old.revision, "someone with days left was pinged"
        elif old.clock.is_running and self.table.clock.is_running:
            assert (self.board.revision, self.board.clock.state) == (old.revision + 1, State.CALLED)

    @in_play
    @rule()
    @step
    async def let_posts_fail_or_work_again(self):
        self.room.refusing ^= {self.table.id}
        self.room.core.outbox.retry(SERVER)

    @invariant()
    def time_runs_only_under_its_own_board(self):
        if self.table.is_open and self.table.clock.is_running:
            assert self.table.is_current(self.board.version)
            assert not self.board.is_paused


def test_the_three_promises_hold(tmp_path, errors_logged, quick_database, reused_workers):
    numbers = count()
    run_state_machine_as_test(
        lambda: Promises(tmp_path / f"{next(numbers)}.db"),
        settings=settings(
            max_examples=EXAMPLES, stateful_step_count=25, deadline=None, phases=[Stage.generate]
        ),
    )
