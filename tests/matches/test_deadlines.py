"""Deadlines, and the outages that must cost nobody time."""

import sqlite3
from contextlib import closing, suppress

import pytest

from bot.backgammon.rules import Color, Refusal, Win
from bot.matches.model.clock import TIME_TO_RETURN
from bot.matches.model.conditions import DAY, HOUR, TimeControl
from bot.matches.model.events import EventKind
from bot.matches.model.status import Status
from bot.matches.service.requests import MatchOver
from bot.runtime.storage.database import StorageTrouble
from tests.matches.room import ALICE, BOB, SERVER

TWO_MINUTES, BLITZ = TimeControl(120), TimeControl(10, 60)


async def time_left(room, table):
    table = await room.latest(table)
    now = room.core.uptime.now(table.place.server_id)
    return table.clock.deadline(now) - now


async def test_rolling_buys_no_time(room):
    table = await room.take_turn(await room.start(time=TWO_MINUTES))
    await room.wait(100)
    await room.do(room.core.turns.roll, BOB, table)
    await room.wait(19)
    with pytest.raises(Refusal, match="still has time"):
        await room.claim(ALICE, table)
    await room.wait(81)
    assert (await room.claim(ALICE, table)).match.winner is Color.BLACK


async def test_offering_to_resign_when_out_of_time_leaves_the_claim(room):
    table = await room.start(time=TWO_MINUTES)
    await room.wait(121)
    await room.do(room.core.turns.resign, ALICE, table, Win.SINGLE)
    await room.wait(HOUR)
    with pytest.raises(Refusal, match="nothing to claim"):
        await room.claim(ALICE, table)
    assert (await room.claim(BOB, table)).match.score == (0, 7)


async def test_the_reminder_and_the_notice_come_within_a_second(room):
    start = room.now
    table = await room.start(time=TimeControl(137))
    await room.wait(200)
    times = [at - start for match_id, _, at in room.shown if match_id == table.id]
    assert times == pytest.approx([0, 137 * 0.75, 137], abs=0.1)


@pytest.mark.parametrize(("time", "refereed"), [(BLITZ, False), (TimeControl(70), True)])
async def test_an_empty_bank_or_a_refereed_turn_is_lost_with_no_claim(room, time, refereed):
    start = room.now
    table = await room.start(time=time, refereed=refereed)
    await room.wait(100)
    assert (await room.latest(table)).match.winner is Color.WHITE
    _, kind, at = room.shown[-1]
    assert (kind, 70 <= at - start <= 72) == (EventKind.FINISHED, True)


@pytest.mark.parametrize(("received", "status"), [(69.9, Status.PLAYING), (70.1, Status.FINISHED)])
async def test_a_move_counts_from_when_discord_received_it(room, received, status):
    start = room.core.uptime.now(SERVER)
    table = await room.start(time=BLITZ)
    await room.wait(69)
    room.now += 1.5
    with suppress(MatchOver):
        await room.core.turns.move(room.request(ALICE, table, received_at=start + received), "8/4")
    assert (await room.latest(table)).status is status


async def test_a_match_clock_waits_for_both_players(room):
    table = await room.start(time=BLITZ, absent=Color.BLACK)
    forgotten = await room.start(time=BLITZ, absent=Color.BLACK)
    await room.wait(500)
    await room.take_turn(table)
    assert await time_left(room, table) == 70
    await room.wait(HOUR)
    assert (await room.latest(forgotten)).status is Status.EXPIRED


@pytest.mark.parametrize("trouble", ["full", "locked"])
async def test_a_player_whose_move_the_database_refuses_loses_no_time(room, trouble):
    table = await room.start(time=TWO_MINUTES)
    database = room.core.database
    with closing(sqlite3.connect(room.path, isolation_level=None)) as intruder:
        await database.write("PRAGMA busy_timeout = 1")
        if trouble == "full":
            await database.write("PRAGMA max_page_count = 1")
        with pytest.raises(StorageTrouble):
            for _ in range(2000):
                if trouble == "locked":
                    await room.wait(100)
                    intruder.execute("BEGIN IMMEDIATE")
                table = await room.take_turn(table)
                if not table.is_open:
                    table = await room.start(time=TWO_MINUTES)
        assert await room.latest(table) == await room.core.matches.rows.load(table.id)
        left = await time_left(room, table)
        await room.wait(150)
        assert await time_left(room, table) == left
    await database.write("PRAGMA max_page_count = 1000000")
    await room.wait(3)
    assert room.shown[-1][:2] == (table.id, EventKind.INTERRUPTED)
    assert await time_left(room, table) == pytest.approx(left + TIME_TO_RETURN, abs=3)
    await room.wait(60)
    assert await time_left(room, table) == pytest.approx(left, abs=3)


async def test_only_the_server_that_is_cut_off_stands_still(room):
    cut_off, other = [await room.start(server=server, time=BLITZ) for server in (1, 2)]
    await room.wait(20)
    room.core.uptime.stop([1], "shard")
    room.core.uptime.stop([1], "server")
    await room.wait(125)
    room.core.uptime.resume([1], "shard")
    await room.wait(125)
    room.core.uptime.resume([1], "server")
    assert not (await room.latest(other)).is_open
    await room.restart(down_for=20)
    assert await time_left(room, cut_off) == pytest.approx(50 + TIME_TO_RETURN)
    await room.wait(52 + TIME_TO_RETURN)
    assert not (await room.latest(cut_off)).is_open


@pytest.mark.parametrize("jump", [30 * DAY, -30 * DAY])
async def test_a_wall_clock_that_jumps_and_is_put_right_changes_nothing(room, jump):
    table = await room.start()
    for change in (jump, -jump):
        room.wall_offset += change
        await room.wait(20)
        await room.restart()
    assert await time_left(room, table) == pytest.approx(3 * DAY - 40)


async def test_time_in_which_the_process_was_frozen_does_not_count(room):
    table = await room.start(time=BLITZ)
    await room.wait(20)
    room.now += 40
    await room.wait(10)
    assert await time_left(room, table) == pytest.approx(40 + TIME_TO_RETURN, abs=2)


async def test_a_board_that_never_arrives_starts_no_clock_and_the_match_expires(room):
    table = await room.start(time=BLITZ)
    room.refusing.add(table.id)
    await room.take_turn(table)
    await room.wait(6 * DAY)
    assert await time_left(room, table) == 70
    await room.wait(2 * DAY)
    assert (await room.latest(table)).status is Status.EXPIRED


async def test_a_post_that_hangs_holds_up_no_other_clock(room):
    stuck, other = [await room.start(time=TWO_MINUTES) for _ in "12"]
    room.hanging.add(stuck.id)
    await room.take_turn(stuck)
    await room.wait(121)
    assert [match_id for match_id, *_ in room.shown[2:]] == [other.id] * 2
    assert (await room.claim(BOB, other)).status is Status.FINISHED


async def test_a_deadline_on_the_calendar_is_kept_through_faults_and_restarts(room, errors_logged):
    calls = []

    async def handler(subject):
        calls.append(subject)
        if len(calls) == 1:
            raise ZeroDivisionError

    async with room.core.database.transaction() as tx:
        await room.core.scheduler.set(tx, "test", 7, room.core.time.wall() + DAY)
    await room.restart(DAY - 10, before_start=lambda s: s.scheduler.handle("test", handler))
    await room.wait(9)
    assert calls == []
    await room.wait(100)
    assert (calls, errors_logged.pop().exc_info[0]) == ([7, 7], ZeroDivisionError)
    assert await room.rows("SELECT * FROM deadlines WHERE kind = 'test'") == []


async def test_an_outage_that_is_noticed_late_is_given_back(room):
    table = await room.start(time=BLITZ)
    await room.wait(65)
    room.core.uptime.stop([SERVER], "shard")
    await room.wait(100)
    room.core.uptime.resume([SERVER], "shard", unnoticed=45)
    await room.wait(2)
    assert await time_left(room, table) == pytest.approx(50 + TIME_TO_RETURN, abs=2)
    await room.wait(52 + TIME_TO_RETURN)
    assert not (await room.latest(table)).is_open


@pytest.mark.parametrize("outage", ["restart", "server", "frozen"])
async def test_after_a_long_outage_a_short_clock_waits_for_its_players(room, outage):
    live, slow = await room.start(time=BLITZ), await room.start()
    refereed = await room.start(time=BLITZ, refereed=True)
    await room.wait(30)
    if outage == "restart":
        await room.restart(down_for=6 * HOUR)
    elif outage == "server":
        room.core.uptime.stop([SERVER], "server")
        await room.wait(6 * HOUR)
        room.core.uptime.resume([SERVER], "server")
    else:
        room.now += 6 * HOUR
    await room.wait(500)
    told = {match_id: kind for match_id, kind, _ in room.shown[3:]}
    assert told == dict.fromkeys([live.id, refereed.id], EventKind.INTERRUPTED)
    await room.wait(560)
    assert [(await room.latest(t)).is_open for t in (live, slow, refereed)] == [True, True, False]
    for player in (ALICE, BOB):
        await room.do(room.core.agreements.resume, player, live)
    assert await time_left(room, live) == pytest.approx(50 + TIME_TO_RETURN, abs=2)


async def test_what_the_database_held_up_is_done_as_soon_as_it_is_back(room):
    table = await room.start(time=TimeControl(2 * HOUR))
    await room.wait(1.5 * HOUR - 0.5)
    await room.core.database.write("PRAGMA query_only = 1")
    for _ in range(4):
        await room.wait(500)
    await room.core.database.write("PRAGMA query_only = 0")
    await room.wait(3)
    assert room.core.jobs.failures(("match", table.id)) == 0
    assert len(room.shown) > 1
