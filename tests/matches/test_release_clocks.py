"""Each state of release 4af8594's clock keeps its time through the migrations."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.matches.model.clock import TIME_TO_RETURN, State
from bot.matches.model.conditions import DAY, HOUR
from tests.matches.room import Room

RELEASE = Path(__file__).parents[1] / "chat" / "releases" / "4af8594.db"
NOW, SAVED_AT = 532, 1767229733
"""Its uptime, and the Unix time then. In its match 12, Black's turn began at 496."""
SLOW, LIVE = (3 * DAY, 0), (15, 420)
BANKS = {"turn_left": 15, "banks": [200, 300]}


@pytest.mark.parametrize(
    ("control", "stored", "state", "left", "banks"),
    [
        (SLOW, {}, State.RUNNING, 3 * DAY - 36, (0, 0)),
        (SLOW, {"since": NOW - 4 * DAY, "alert": 2}, State.OVERDUE, -DAY, (0, 0)),
        (SLOW, {"running": False, "pause": [9 * DAY, 1, False]}, State.PAUSED, 3 * DAY, (0, 0)),
        (LIVE, BANKS, State.RUNNING, 179 + TIME_TO_RETURN, (179, 300)),
        (
            LIVE,
            BANKS | {"running": False, "pause": [HOUR, 1, True]},
            State.STARTING,
            215,
            (200, 300),
        ),
    ],
)
async def test_an_open_clock(tmp_path, errors_logged, control, stored, state, left, banks):
    room = Room(tmp_path / "bot.db")
    room.wall_offset = SAVED_AT + 10 - room.now
    shutil.copyfile(RELEASE, room.path)
    with closing(sqlite3.connect(room.path)) as database, database:
        ((clock,),) = database.execute("SELECT clock FROM matches WHERE id = 12")
        clock = json.loads(clock) | stored
        deadline = clock["since"] + clock["turn_left"] + clock["banks"][0]
        database.execute(
            "UPDATE matches SET time_limit = ?, bank = ?, clock = ?, deadline = ? WHERE id = 12",
            (*control, json.dumps(clock), deadline if clock["running"] else None),
        )
    await room.open()
    clock = (await room.core.matches.table(12)).clock
    await room.close()
    assert (clock.state, clock.deadline(NOW) - NOW, clock.banks) == (state, left, banks)
