"""The one way to start a match."""

from dataclasses import replace

import pytest

from bot.backgammon.notation import read_id, write_xgid
from bot.backgammon.rules import BACKGAMMON, Refusal, replay
from bot.matches.model.conditions import Origin
from bot.matches.model.seats import Player
from bot.matches.service.starting import ChannelBusy
from tests.matches.room import ALICE, BOB


def pairs(room, count):
    people = [Player(number, f"P{number}") for number in range(100, 100 + 2 * count)]
    return [
        room.new_match(seats, origin=Origin("test", 5))
        for seats in zip(people[::2], people[1::2], strict=True)
    ]


async def test_one_request_starts_many_matches_with_no_challenge(room):
    tables = await room.core.starter.start(pairs(room, 8), 99)
    await room.restart()
    assert [await room.latest(table) for table in tables] == [
        replace(table, clock=table.clock.shown(table.clock.since)) for table in tables
    ]
    assert {(table.origin, table.is_open) for table in tables} == {(("test", 5), True)}
    assert sorted(match_id for match_id, *_ in room.shown) == [table.id for table in tables]


async def test_they_start_all_or_none(room):
    first, second = pairs(room, 2)
    with pytest.raises(ChannelBusy):
        await room.core.starter.start([first, second._replace(place=first.place)], 99)
    await room.settle()
    assert (await room.rows("SELECT * FROM matches"), room.shown) == ([], [])


@pytest.mark.parametrize("dice", ["52", "00", "D"])
async def test_a_match_from_a_position_keeps_it_on_the_disk(room, dice):
    xgid = f"XGID=-a-B--E-B-a-dDB--b-bcb----:1:-1:-1:{dice}:2:1:0:7:10"
    position = read_id(xgid, BACKGAMMON)
    table = await room.start(position=position, terms=position.terms, rated=False)
    assert write_xgid(table.match) == xgid.replace(":10", ":6")
    for _ in range(4):
        table = await room.take_turn(table)
    await room.restart()
    assert await room.latest(table) == table
    assert replay(*(await room.core.matches.games(table))[0]) == table.match


async def test_nobody_plays_themselves(room):
    with pytest.raises(Refusal, match="two different players"):
        await room.start((ALICE, ALICE))


async def test_a_table_dropped_from_memory_comes_back_the_same(room):
    await room.restart(kept_in_memory=1)
    tables = [await room.start((ALICE, BOB)) for _ in "12"]
    for _ in range(12):
        played = [await room.take_turn(table) for table in tables]
        again = await room.latest(played[0])
        assert again is not played[0]
        assert again == played[0]
