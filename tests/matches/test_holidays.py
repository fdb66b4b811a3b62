"""Going away stops a player's slow clocks everywhere, within an allowance."""

import pytest

from bot.backgammon.rules import Color, Refusal
from bot.matches.model.clock import State
from bot.matches.model.conditions import DAY, HOUR, TimeControl
from bot.matches.model.status import Status
from bot.matches.model.table import AutoRoll
from bot.matches.store import personal
from tests.matches.room import ALICE, BOB, CAROL
from tests.matches.test_deadlines import time_left


async def go_away(room, player, days):
    await room.core.holidays.begin(player.id, room.core.time.wall() + days * DAY)


async def state(room, table):
    return (await room.latest(table)).clock.state


async def test_a_holiday_keeps_the_time_that_was_left_on_every_server(room):
    mine, theirs = await room.start(), await room.start((BOB, ALICE), server=2)
    await room.wait(DAY)
    await go_away(room, ALICE, 10)
    await room.take_turn(theirs)
    new = await room.start((ALICE, CAROL))
    await room.restart()
    await room.wait(10 * DAY - 60)
    with pytest.raises(Refusal, match="is away"):
        await room.claim(BOB, mine)
    await room.wait(60)
    left = [await time_left(room, table) for table in (mine, theirs, new)]
    assert left == pytest.approx([2 * DAY, 3 * DAY, 3 * DAY], abs=2)
    assert await state(room, mine) is State.RUNNING


async def test_it_stops_no_tournament_no_fast_match_and_no_overdue_turn(room):
    overdue = await room.start(time=TimeControl(12 * HOUR))
    await room.wait(13 * HOUR)
    others = [await room.start(refereed=True), await room.start(time=TimeControl(11 * HOUR))]
    await go_away(room, ALICE, 10)
    assert [await state(room, table) for table in others] == [State.RUNNING] * 2
    assert await room.core.holidays.count_unstopped(ALICE.id) == 3
    assert (await room.claim(BOB, overdue)).match.winner is Color.WHITE
    await room.take_turn(others[0])
    assert (await room.core.holidays.absence(ALICE.id)).until


async def test_a_move_ends_it_everywhere_and_unused_days_are_kept(room):
    played, other = await room.start(), await room.start(server=2)
    await go_away(room, ALICE, 25)
    await room.wait(10 * DAY)
    await room.take_turn(played)
    assert await state(room, other) is State.RUNNING
    with pytest.raises(Refusal, match="Days left: 20"):
        await go_away(room, ALICE, 21)
    await go_away(room, ALICE, 20)
    await room.wait(385 * DAY)
    assert await room.core.holidays.absence(ALICE.id) == (None, 30 * DAY)


async def test_a_win_on_time_waits_for_a_player_who_is_away(room):
    table = await room.start()
    await go_away(room, BOB, 20)
    for days in (4, 15):
        await room.wait(days * DAY)
    await room.core.holidays.end(BOB.id)
    await room.wait(6 * DAY)
    assert (await room.claim(BOB, table)).status is Status.FINISHED


async def test_holidays_are_exported_and_erased(room):
    core = room.core
    await go_away(room, ALICE, 1)
    (holiday,) = (await personal.export(core.database, core.personal_data, ALICE.id))["holidays"]
    assert holiday["until"] - holiday["began"] == DAY
    await personal.erase(core.database, core.personal_data, ALICE.id, [])
    assert await room.rows("SELECT * FROM holidays") == []


async def test_a_player_who_prefers_it_is_rolled_for_from_the_start(room):
    await room.core.settings.change_preferences(BOB.id, auto_roll=True)
    table = await room.take_turn(await room.start())
    assert table.auto_roll == (AutoRoll.OFF, AutoRoll.ON)
    assert table.match.game.dice
