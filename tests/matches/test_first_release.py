"""Every state of the first release's clock and delivery, carried through the migrations."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.backgammon.engine import Review
from bot.backgammon.rules import Color, Refuse
from bot.matches.model.conditions import DAY, HOUR
from bot.matches.model.proposals import Proposal
from bot.matches.model.status import Status
from bot.matches.model.table import AutoRoll
from bot.runtime.storage.schema import migrate
from tests.matches.room import Room

RELEASE = Path(__file__).parents[1] / "chat" / "releases" / "fc62b03.db"
NOW = 1767225630
"""On the clock of that database. In its match 7 Black is to move, with three days a turn."""
OFFERS_TO_RESIGN = "; INSERT INTO actions VALUES (7, 12, 999, 'player', 0, 'resign', '1')"


@pytest.fixture
async def upgraded(tmp_path, errors_logged):
    room = Room(tmp_path / "bot.db")

    async def upgraded(change, more="", number=7):
        shutil.copyfile(RELEASE, room.path)
        with closing(sqlite3.connect(room.path)) as database:
            database.executescript(f"UPDATE matches SET {change} WHERE id = {number}{more}")
        await room.open()
        return room, await room.core.matches.table(number)

    yield upgraded
    await room.close()


def deadline(table):
    return table.clock.deadline(NOW) - NOW


async def test_a_reminded_player_is_called_back_with_time_to_come(upgraded):
    room, table = await upgraded(f"deadline = {NOW + HOUR}, alarm = 'time up', alarm_at = deadline")
    assert (deadline(table), table.alarm_at, len(room.shown)) == (12 * HOUR, NOW + 12 * HOUR, 1)


async def test_an_overdue_match_can_be_claimed_and_expires_when_it_would_have(upgraded):
    at = NOW - DAY
    room, table = await upgraded(f"deadline = {at}, alarm = 'expire', alarm_at = {at + 7 * DAY}")
    assert (table.alarm_at, room.shown) == (NOW + 6 * DAY, [])
    assert (await room.claim(table.seats[Color.WHITE], table)).status is Status.FINISHED


async def test_a_board_that_was_never_shown_is_shown_and_starts_a_whole_turn(upgraded):
    room, table = await upgraded(f"shown = 5, turn_shown = 0, deadline = {NOW - DAY}")
    assert (deadline(table), [match_id for match_id, *_ in room.shown]) == (3 * DAY, [7])


@pytest.mark.parametrize(("time_left", "on_the_clock"), [(500, Color.WHITE), (0, Color.BLACK)])
async def test_an_offer_to_resign_can_be_refused_and_saves_no_overdue_turn(
    upgraded, time_left, on_the_clock
):
    change = f"length = 5, to_act = 1, time_left = {time_left}"
    room, table = await upgraded(
        change, f"{OFFERS_TO_RESIGN}; UPDATE matches SET cube = 0 WHERE id = 7"
    )
    assert table.clock.color is on_the_clock
    table = await room.do(room.core.turns.decide, table.seats[Color.WHITE], table, Refuse())
    assert max(0, deadline(table)) == (3 * DAY if time_left else 0)


async def test_requests_and_waived_cube_decisions_stand(upgraded):
    _, table = await upgraded("proposal = 'abort', proposer = 1, rolling_on = 0")
    assert table.proposals.awaited[:2] == (Proposal.ABORT, Color.WHITE)
    assert table.auto_roll == (AutoRoll.UNTIL_OPEN, AutoRoll.OFF)


async def test_a_player_who_is_back_from_a_pause_stays_back(upgraded):
    room, table = await upgraded("proposal = 'resume', proposer = 0", number=10)
    table = await room.do(room.core.agreements.resume, table.seats[Color.WHITE], table)
    assert (table.is_paused, deadline(table)) == (False, 3 * DAY)


async def test_a_game_against_the_computer_expires_when_it_would_have(upgraded):
    _, table = await upgraded("alarm_at = alarm_at", number=11)
    assert (table.alarm_at, table.computer) == (1768089600, Color.WHITE)


@pytest.mark.parametrize(("number", "detail"), [(9, "last game"), (4, "at once")])
def test_a_stop_is_at_once_if_the_session_ended_with_it(tmp_path, number, detail):
    path = shutil.copyfile(RELEASE, tmp_path / "bot.db")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute(f"INSERT INTO actions VALUES ({number}, 999, 9, 'player', 0, 'stop', '')")
    migrate(path)
    with closing(sqlite3.connect(path)) as database:
        stops = database.execute("SELECT detail FROM actions WHERE kind = 'stop'").fetchall()
        ((review,),) = database.execute("SELECT result FROM reviews")
    assert stops == [(detail,)]
    assert Review.from_json(review).withheld is False
