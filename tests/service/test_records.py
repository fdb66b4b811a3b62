"""The shortcuts that keep lists and replays cheap give what the whole logs give."""

import shutil
from collections import Counter
from pathlib import Path

import pytest

from bot.domain.records import Sight
from bot.notation import read_id
from bot.rules import BACKGAMMON, Accept, Color, Dice, Format, Resign, Roll, Terms, Win
from bot.storage import matches as stored_matches
from tests.service.room import ALICE, BOB, SERVER, Room

MID_GAME = read_id("XGID=-b----E-C---eE---c-e----B-:1:1:1:52:2:1:0:5:10", BACKGAMMON)


@pytest.mark.parametrize(
    ("terms", "position"),
    [
        (Terms(length=5), None),
        (Terms(length=5), MID_GAME),
        (Terms(format=Format.SESSION, length=0, crawford=False), None),
    ],
)
async def test_one_game_is_read_as_the_whole_log_has_it(room, terms, position):
    table = await room.start(terms=terms, position=position)
    for loser in (0, 1, 1, 1, 1, 0, 0, 1):
        if table.is_open:
            table = await room.take_turn(table)
            while table.to_act != loser:
                table = await room.take_turn(table)
            room.dice.load(44, 22, 13)
            decide, color = room.service.turns.decide, Color(loser)
            table = await room.do(decide, table.seats[color], table, Resign(color, Win.SINGLE))
            if table.match.game.resignation:
                table = await room.do(decide, table.seats[color.opponent], table, Accept())
    games = await room.service.matches.games(table)
    assert len(games) > 2
    for index, game in enumerate(games):
        assert await room.service.records.game(table, index) == (game, index, len(games))
    assert (await room.service.records.game(table, 99))[0] == games[-1]


async def test_a_log_is_the_same_when_read_in_parts(room, monkeypatch):
    table = await room.start()
    for _ in range(6):
        table = await room.take_turn(table)
    whole = await room.service.matches.log(table)
    for size in (1, 2, 3):
        monkeypatch.setattr(stored_matches, "_ACTIONS_AT_ONCE", size)
        assert await room.service.matches.log(table) == whole


async def logged_rolls(room):
    counts = {}
    for (match_id,) in await room.rows("SELECT DISTINCT match_id FROM actions"):
        table = await room.service.matches.table(match_id)
        for action, color, *_ in await room.service.matches.log(table):
            if isinstance(action, Roll) and color is not None:
                own = counts.setdefault((table.place.server_id, table.seats[color].id), Counter())
                own[Dice(action.dice.high, action.dice.low)] += 1
    return counts


async def test_the_tally_of_rolls_covers_an_old_database_and_new_play(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "chat/releases/fc62b03.db", tmp_path / "bot.db")
    room = Room(tmp_path / "bot.db")
    await room.open()
    try:
        table = await room.start()
        for _ in range(20):
            await room.take_turn(table)
        logged = await logged_rolls(room)
        assert {(SERVER, ALICE.id), (SERVER, BOB.id)} < logged.keys()
        assert {who: await room.service.records.rolls(*who) for who in logged} == logged
    finally:
        await room.close()


async def test_a_page_of_history_costs_the_same_however_long_the_past(room):
    async def steps_for(matches):
        await database.write(
            """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
               INSERT INTO matches (server_id, channel_id, private, event_id, created_at, black_id,
                   white_id, variant, format, length, cube, crawford, jacoby, beavers, rated, hints,
                   seed, fingerprint, status, closed_at)
               SELECT ?, 5, 0, random(), 0, 11 + i % 2, 12 - i % 2, 'backgammon', 'match', 1, 0, 0,
                   0, 0, 0, 0, '', '', 'finished', i FROM n""",
            (matches, SERVER),
        )
        steps = []
        await database._surveyor.set_progress_handler(lambda: steps.append(1), 10)
        assert len((await records.finished(sight, ALICE.id, 0)).matches) == 5
        assert await records.last_played(sight, ALICE.id)
        assert len((await records.open_matches(sight, ALICE.id, 0)).matches) == 1
        assert len((await records.in_play(sight, 0)).matches) == 1
        return len(steps)

    table = await room.start()
    database, records = room.service.database, room.service.records
    sight = Sight(SERVER, table.place.channel_id, [5], ALICE.id, [])
    few, many = await steps_for(20), await steps_for(2000)
    assert many < 2 * few
