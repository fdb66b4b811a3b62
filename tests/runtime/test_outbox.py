import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.matches.model.place import Place
from bot.runtime.jobs import Jobs, TryLater
from bot.runtime.outbox import GIVE_UP_AFTER, Order, Outbox, Refused
from bot.runtime.storage.database import Database
from bot.runtime.uptime import Time

HERE, THERE = Place(1, 10), Place(1, 20)


class Office:
    def __init__(self, path):
        self.now, self.posted, self.given_up, self.trouble = 0, [], [], {}
        self.database = Database(path)

    async def start(self, kinds=("note",)):
        self.jobs = Jobs(lambda: self.now, lambda _: None)
        self.outbox = Outbox(self.database, self.jobs, Time(lambda: self.now, lambda: self.now))
        for kind in kinds:
            self.outbox.handle(kind, self._post, Order.CHANNEL, self._give_up)
        await self.outbox.load()
        await self.wait(0)

    async def put(self, *notes):
        async with self.database.transaction() as tx:
            for subject, place in notes:
                self.outbox.add(tx, "note", subject, place)
        await self.wait(0)

    async def wait(self, seconds):
        self.now += seconds
        self.jobs.retry_due()
        await self.jobs.idle()

    async def _post(self, item):
        if item.subject in self.trouble:
            raise self.trouble[item.subject]
        self.posted.append(item)

    async def _give_up(self, item):
        self.given_up.append(item.subject)

    @property
    def subjects(self):
        return [item.subject for item in self.posted]


@pytest.fixture
async def office(tmp_path):
    office = Office(tmp_path / "bot.db")
    yield office
    await office.database.close()


async def test_passing_trouble_keeps_a_channels_order_through_a_restart(office):
    await office.database.open()
    await office.start()
    office.trouble[3] = TryLater
    await office.put((3, HERE), (2, HERE), (1, THERE))
    await office.wait(2 * GIVE_UP_AFTER)
    assert (office.subjects, office.given_up) == ([1], [])
    office.trouble.clear()
    for _ in range(2):
        await office.start()
        assert office.subjects == [1, 3, 2]


@pytest.mark.parametrize("restart", [False, True])
async def test_a_refused_item_holds_up_no_other_and_is_given_up_in_time(office, restart):
    await office.database.open()
    await office.start()
    office.trouble[1] = Refused
    await office.put((1, HERE), (2, HERE))
    await office.wait(GIVE_UP_AFTER - 60)
    if restart:
        await office.start()
    assert (office.subjects, office.given_up) == ([2], [])
    await office.wait(60)
    assert office.given_up == [1]
    assert await office.database.rows("SELECT * FROM outbox") == []


@pytest.mark.parametrize(("is_settled", "posted"), [(False, [1]), (True, [])])
async def test_an_item_that_is_put_off_is_posted_later_unless_it_is_settled(
    office, is_settled, posted
):
    await office.database.open()
    await office.start()
    served, items = asyncio.Future(), []
    office.outbox.put_off("note", lambda item: items.append(item) or served)
    await office.put((1, HERE))
    assert office.subjects == []
    async with office.database.transaction() as tx:
        office.outbox.remove(tx, items * is_settled)
    served.set_result(None)
    await asyncio.sleep(0)
    await office.wait(0)
    assert office.subjects == posted


async def test_what_a_release_had_yet_to_post_is_posted_after_the_upgrade(office):
    with closing(sqlite3.connect(office.database.path)) as old:
        release = Path(__file__).parents[1] / "chat/releases/4af8594.db"
        with closing(sqlite3.connect(f"file:{release}?immutable=1", uri=True)) as source:
            source.backup(old)
        match, server, channel = old.execute(
            "SELECT id, server_id, channel_id FROM matches WHERE status = 'playing'"
        ).fetchone()
        cup, pairing, thread = old.execute(
            "SELECT tournament_id, id, thread_id FROM pairings WHERE thread_id NOTNULL"
        ).fetchone()
        old.executescript(
            f"""INSERT INTO events VALUES ('delivery', {match}, 900, 'played', 7);
                INSERT INTO deadlines (kind, subject, due_at, clock) VALUES
                    ('stranded', {match}, 99, {server}), ('stranded notice', {match}, 1, {server});
                INSERT INTO notices (tournament_id, kind, pairing_id, created_at) VALUES
                    ({cup}, 'invitation', {pairing}, 0), ({cup}, 'reminder', {pairing}, 0);
                UPDATE tournaments SET shown = 0 WHERE id = {cup};
                UPDATE reviews SET result = NULL, message_id = 5 WHERE id = 1;"""
        )
    await office.database.open()
    of_cups = ["tournament card", "tournament invitation", "tournament news"]
    await office.start(kinds := ["analysis", "board", "stranded", *of_cups])

    posted = {item.kind: item for item in office.posted}
    assert sorted(posted) == kinds
    assert posted["board"][4:] == (channel, {"event": [900, "played", 7]})
    assert posted["tournament news"].channel_id == thread
    assert posted["tournament invitation"].details["fixture_id"] == pairing
    assert posted["analysis"].details == {"message_id": 5}
    assert (await office.database.row("SELECT * FROM stranded"))[:2] == (match, 99)
