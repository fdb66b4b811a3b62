"""Trouble costs a player no time, and no trick gains them any."""

import asyncio
from contextlib import suppress

import pytest

from bot.backgammon.rules import Refusal
from bot.matches.model.conditions import DAY, HOUR, TimeControl
from bot.matches.model.proposals import Proposal
from tests.matches.room import ALICE, BOB, SERVER, OpenChannels

BLITZ = TimeControl(10, 60)


async def all_write_in_999(_):
    return OpenChannels(999)


@pytest.mark.parametrize("refereed", [True, False])
async def test_a_short_turn_that_an_outage_kept_from_view_waits_for_its_players(room, refereed):
    table = await room.start(time=TimeControl(300), refereed=refereed)
    room.refusing.add(table.id)
    await room.take_turn(table)
    await room.close()
    room.now += HOUR
    await room.open()
    room.refusing.clear()
    await room.wait(500)
    table = await room.latest(table)
    assert table.is_open and table.is_paused


async def test_coming_back_late_again_and_again_does_not_prolong_a_pause(room):
    table, agreements = await room.start(time=BLITZ), room.core.agreements
    for player in (ALICE, BOB):
        await room.do(agreements.propose, player, table, Proposal.PAUSE)
    await room.do(agreements.resume, BOB, table)
    await room.wait(DAY - HOUR)
    assert (await room.do(agreements.resume, ALICE, table)).is_paused
    await room.wait(DAY + 1)
    assert (await room.latest(table)).clock.is_running


async def tap(room, table):
    """Returns the task that answers it, and the event that lets the answer through."""
    through, received_at = asyncio.Event(), room.core.uptime.now(SERVER)

    async def answer():
        async with room.core.taps.answering(table, received_at):
            await through.wait()

    task = asyncio.create_task(answer())
    await asyncio.sleep(0)
    return task, through


def skip(room, seconds):
    room.core.uptime.expect_wake_up(seconds)
    room.now += seconds


async def time_left(room, table):
    now = room.core.uptime.now(SERVER)
    return (await room.latest(table)).clock.deadline(now) - now


@pytest.mark.parametrize("ruled_by", ["the deadline", "a claim"])
async def test_time_does_not_run_out_while_a_tap_awaits_its_answer(room, ruled_by):
    table = await room.start(time=BLITZ)
    await room.wait(68)
    answer, through = await tap(room, table)
    skip(room, 5)
    if ruled_by == "a claim":
        ruling = asyncio.create_task(room.core.turns.claim(room.request(BOB, table)))
    else:
        ruling = asyncio.create_task(room.wait(0))
    await asyncio.wait([ruling], timeout=0.1)
    through.set()
    await answer
    with suppress(Refusal):
        await ruling
    assert await time_left(room, table) == pytest.approx(1)
    await room.wait(4)
    assert not (await room.latest(table)).is_open


async def test_tapping_faster_than_the_answers_come_gains_no_time(room):
    table = await room.start(time=BLITZ)
    for answer, through in [await tap(room, table) for _ in range(10)]:
        skip(room, 0.5)
        through.set()
        await answer
    assert await time_left(room, table) == pytest.approx(65)


async def test_tapping_without_end_while_answers_are_slow_does_not_hold_the_clock(room):
    table = await room.start(time=BLITZ)
    for _ in range(10):
        answer, through = await tap(room, table)
        skip(room, 2)
        through.set()
        await answer
    assert await time_left(room, table) == pytest.approx(60)


@pytest.mark.parametrize("time", [TimeControl(300), BLITZ])
async def test_nobody_wins_on_time_by_choosing_when_to_carry_a_match_on(room, time):
    table, stranded = await room.start(time=time, refereed=True), room.core.stranded
    await stranded.channel_lost(table.place.channel_id, was_public=True)
    await room.wait(10 * HOUR)
    await room.do(
        stranded.carry_on, BOB, table, table.place._replace(channel_id=999), all_write_in_999
    )
    await room.wait(HOUR)
    assert (await room.latest(table)).is_open


@pytest.mark.parametrize("time", [TimeControl(300), BLITZ])
async def test_a_tournament_waits_only_minutes_for_players_whose_thread_is_unlocked(room, time):
    table, stranded = await room.start(time=time, refereed=True), room.core.stranded
    await stranded.channel_lost(table.place.channel_id, was_public=True)
    await room.wait(10 * HOUR)
    await stranded.channel_back(table.place.channel_id)
    await room.wait(500)
    assert (await room.latest(table)).is_open
    for _ in range(2):
        await room.wait(500)
    assert not (await room.latest(table)).is_open


async def test_a_pause_that_ends_while_the_channel_is_lost_starts_no_match_clock(room):
    table = await room.start(time=BLITZ)
    await room.restart(down_for=HOUR)
    stranded = room.core.stranded
    await room.do(room.core.agreements.resume, BOB, table)
    room.refusing.add(table.id)
    await stranded.channel_lost(table.place.channel_id, was_public=True)
    await room.wait(2 * DAY)
    await room.do(
        stranded.carry_on, BOB, table, table.place._replace(channel_id=999), all_write_in_999
    )
    room.refusing.clear()
    for _ in range(2):
        await room.wait(500)
    assert (await room.latest(table)).is_paused
