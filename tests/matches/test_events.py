"""Stored events, and the consumers that follow them."""

from bot.backgammon.engine import Engine, Failed
from bot.backgammon.rules import HYPERGAMMON, Color, Level, Terms
from bot.matches.model.events import EventKind
from bot.matches.model.seats import Computer
from bot.matches.service.events import Consumer
from bot.runtime.i18n import Message
from bot.runtime.jobs import TryLater
from tests.matches.room import ALICE, BOB

HYPER = {"terms": Terms(HYPERGAMMON), "rated": False}


class Listener:
    def __init__(self, name, *, stuck=False):
        self.name, self.stuck, self.heard = name, stuck, []

    def listen(self, core):
        core.events.subscribe(Consumer(self.name, lambda *_: True, self._handle))

    async def _handle(self, events):
        if self.stuck:
            raise TryLater
        self.heard += [event.kind for event in events]


class BrokenEngine(Engine):
    async def decide(self, *_):
        raise Failed(Message("The game is over."))


async def test_each_consumer_hears_everything_once_and_a_stuck_one_catches_up(room):
    quick, stuck = Listener("quick"), Listener("stuck", stuck=True)
    for listener in (quick, stuck):
        listener.listen(room.core)
    table = await room.take_turn(await room.start())
    await room.do(room.core.turns.forfeit, BOB, table)
    await room.void(table)
    story = [EventKind.STARTED, EventKind.PLAYED, EventKind.FINISHED, EventKind.VOIDED]
    assert (quick.heard, stuck.heard) == (story, [])

    stuck.stuck = False
    await room.restart(before_start=lambda core: [each.listen(core) for each in (quick, stuck)])
    assert quick.heard == stuck.heard == story
    assert await room.rows("SELECT * FROM outbox") == []


async def test_the_computer_plays_in_either_seat_although_no_board_is_shown(room):
    room.refusing = {1}
    table = await room.start((Computer(Level.MASTER), ALICE), **HYPER)
    assert (table.match.game.moves, table.to_act, room.shown) == (1, Color.WHITE, [])


async def test_the_computer_takes_up_its_turn_after_a_restart(room):
    await room.restart(engine=BrokenEngine())
    table = await room.take_turn(await room.start((ALICE, Computer(Level.MASTER)), **HYPER))
    assert table.awaits_computer
    await room.restart()
    assert (await room.latest(table)).to_act is Color.BLACK
