"""The real service and database, with time, dice and the channel passed in by the test."""

import asyncio
from contextlib import suppress
from itertools import count

from bot.backgammon import dice
from bot.backgammon.engine import Engine
from bot.backgammon.notation import write_play
from bot.backgammon.rules import Dice, Phase, Refusal, Take, Terms, legal_plays
from bot.features.services import Features
from bot.matches.core import Core
from bot.matches.model.access import Actor, Rights
from bot.matches.model.conditions import DAY, Conditions, TimeControl
from bot.matches.model.place import Place
from bot.matches.model.records import BoardMessage
from bot.matches.model.seats import Player
from bot.matches.service.boards import BOARD, REDRAW, has_a_channel
from bot.matches.service.deadlines import DIRECT
from bot.matches.service.events import Consumer
from bot.matches.service.requests import Request
from bot.matches.service.starting import NewMatch
from bot.runtime.jobs import TryLater
from bot.runtime.outbox import Order, Outbox
from bot.runtime.uptime import Time

ALICE, BOB, CAROL, MOD = (
    Player(n, name) for n, name in enumerate(["Alice", "Bob", "Carol", "Mod"], 11)
)
SERVER = 1


class LoadedDice:
    """After the rolls that a test loads, they are real, from a fixed seed."""

    def __init__(self):
        self.loaded = []

    def load(self, *numbers):
        self.loaded += [Dice(*divmod(number, 10)) for number in numbers]

    def new_seed(self):
        return bytes(range(32))

    def throw(self, seed, number, event_id):
        return self.loaded.pop(0) if self.loaded else dice.throw(seed, number, event_id)


class OpenChannels:
    """A server on which everyone reads and writes in these channels."""

    def __init__(self, *ids):
        self._ids = ids

    def ids(self):
        return self._ids

    def rights_in(self, channel_id):
        return Rights(True, True, True, True) if channel_id in self._ids else None

    def readers_also_read(self, channel_id, other_id):
        return other_id in self._ids


def actor_at(player, place, *other_channels):
    return Actor(player, place, OpenChannels(place.channel_id, *other_channels), player == MOD)


class Alarm:
    def __init__(self, at, callback):
        self.at, self.callback = at, callback

    def cancel(self):
        self.callback = None


class Room:
    def __init__(self, path):
        self.path = path
        self.now = 1000.0
        self.wall_offset = 1_800_000_000.0
        self.dice = LoadedDice()
        self.shown = []
        """Each match and kind of event that reached a channel, with when."""
        self.boards = {}
        """Each match as it stood when it last reached its channel."""
        self.refusing = set()
        self.hanging = set()
        self._ids = count(1)
        self._alarm = None

    async def open(self, before_start=None, connection=DIRECT, **options):
        time = Time(lambda: self.now + self.wall_offset, lambda: self.now)
        engine = options.pop("engine", None) or Engine(quick=True)
        self.core = Core(self.path, engine, time, self.dice, **options)
        self.features = Features(self.core)
        self.core.events.subscribe(Consumer(BOARD, has_a_channel, self._deliver))
        self.core.outbox.handle(REDRAW, lambda _: asyncio.sleep(0), Order.LATEST)
        if before_start:
            before_start(self.core)
        await self.core.open()
        await self.core.start(self._call_later, connection)
        await self.settle()

    async def close(self):
        await self.core.jobs.close(0.05 if self.hanging else 5)
        await self.core.close()

    async def restart(self, down_for=0, **options):
        await self.close()
        self.now += down_for
        await self.open(**options)

    def _call_later(self, seconds, callback):
        self._alarm = Alarm(self.now + seconds, callback)
        return self._alarm

    async def _deliver(self, events):
        match_id, revision, kind, _ = events[-1]
        if match_id in self.hanging:
            await asyncio.Event().wait()
        if match_id in self.refusing:
            raise TryLater
        self.shown.append((match_id, kind, self.now))
        with suppress(Refusal):
            self.boards[match_id] = await self.core.matches.find(match_id)
        await self.core.boards.mark_shown(match_id, BoardMessage(revision, next(self._ids)))

    async def settle(self):
        await self.core.jobs.idle(but_for=[(Outbox, BOARD, number) for number in self.hanging])

    async def wait(self, seconds):
        """Runs each wake-up of the last few minutes at its time, and skips those before."""
        end = self.now + seconds
        if seconds > 600:
            self.core.uptime.expect_wake_up(seconds)
            self.now = end - 300
        await self.settle()
        while self._alarm.at <= end:
            self.now = max(self.now, self._alarm.at)
            self._alarm.callback()
            await self.settle()
        self.now = end

    def request(self, player, table, **fields):
        return Request(player, next(self._ids), table.id, **fields)

    def new_match(self, seats=(ALICE, BOB), server=SERVER, time=None, terms=None, **options):
        flags = {name: options.pop(name) for name in ("rated", "refereed") if name in options}
        conditions = Conditions(
            terms or Terms(length=7), time=time or TimeControl(3 * DAY), **flags
        )
        return NewMatch(Place(server, next(self._ids)), seats, conditions, **options)

    async def start(self, *args, **options):
        """Black opens with 3-1."""
        self.dice.load(31)
        (table,) = await self.core.starter.start(
            [self.new_match(*args, **options)], next(self._ids)
        )
        return await self.latest(table)

    async def latest(self, table):
        await self.settle()
        return await self.core.matches.find(table.id)

    async def do(self, method, player, table, *args, **options):
        await method(self.request(player, table), *args, **options)
        return await self.latest(table)

    async def void(self, table):
        await self.do(self.core.moderation.void, MOD, table, actor_at(MOD, table.place))

    async def take_turn(self, table):
        """One action by whoever must act."""
        table, turns = await self.latest(table), self.core.turns
        game, player = table.match.game, table.seats[table.to_act]
        if game.phase is Phase.DOUBLED:
            return await self.do(turns.decide, player, table, Take())
        if game.phase is Phase.TO_ROLL:
            return await self.do(turns.roll, player, table)
        steps = legal_plays(game.position, game.dice)[0].steps
        return await self.do(turns.move, player, table, write_play(game.position, game.dice, steps))

    async def claim(self, player, table):
        return await self.do(self.core.turns.claim, player, table)

    async def rows(self, sql):
        return [tuple(row) for row in await self.core.database.rows(sql)]
