"""What holds in every format, whenever the bot goes down or an organiser gives no `name`."""

import random
from math import ceil

import pytest

from bot.features.tournaments.model.edition import SHORT_WAIT, Stage
from tests.chat.club import DAY, HOUR, labels

pytestmark = pytest.mark.parametrize(
    ("system", "options"),
    [("knockout", {}), ("knockout", {"lives": 2}), ("swiss", {}), ("league", {})],
    ids=["knockout", "two lives", "swiss", "league"],
)


@pytest.fixture
def chance(request):
    return random.Random(request.node.name)


async def decide_one(event, number):
    edition = await event.edition(number)
    winner, loser = (event.club.members[p.id] for p in edition.players(edition.waiting[0]))
    await event.say("result", winner=winner, loser=loser)


@pytest.mark.long
async def test_nobody_loses_by_walkover_without_a_full_wait_since_an_outage(
    club, event, chance, system, options
):
    await event.begin(chance.choice([4, 5]), system, **options)
    matches = await event.waiting()
    for _outage in range(2):
        for thread, *players in matches:
            if chance.random() < 0.5:
                await event.ready(thread, chance.choice(players))
        await club.wait(waited := chance.uniform(0, SHORT_WAIT - 120))
        calls = {club.last(thread).id for thread, *_players in matches}
        await club.restart(down_for=(outage := chance.choice([120, HOUR, 3 * DAY])))
        await club.wait(5)
        # The new call may wait until the deadline that the players were shown.
        for _minute in range(ceil((SHORT_WAIT - waited - outage) / 60)):
            if club.last(matches[0][0]).id in calls:
                await club.wait(60)
        for thread, *players in matches:
            call = club.last(thread)
            assert call.id not in calls and "Ready" in labels(call)
            assert set(club.pinged(call)) == {player.id for player in players}
    await club.wait(SHORT_WAIT - 90)
    assert not any(event.said("walkover", thread) for thread, *_players in matches)


async def test_no_bare_start_begins_the_next_edition(club, event, chance, system, options):
    repeat = chance.choice(["weekly", "monthly"])
    terms = {"starts": "in 1h", "repeat": repeat, "real_boards": True, "rated": False}
    await event.begin(chance.choice([2, 3]), system, **terms, **options)
    while (edition := await event.edition()).stage is Stage.RUNNING:
        await event.say("start")
        assert await event.edition() == edition
        await decide_one(event, 1)
    for player in event.players:
        await event.say("add", member=player)
    for seconds in (0, chance.uniform(HOUR, 6 * DAY)):
        await club.wait(seconds)
        assert labels((await event.say("start")).response) == ["Begin it now"]
        assert (await event.edition(2)).stage is Stage.OPEN


async def test_a_bare_export_after_a_cancellation_is_the_table_as_it_stood(
    event, chance, system, options
):
    await event.begin(2, name="Older", real_boards=True)
    await decide_one(event, 1)
    for number, results in enumerate((0, chance.choice([1, 2])), 2):
        await event.begin(4, system, name=f"Cup {number}", real_boards=True, **options)
        for _ in range(results):
            await decide_one(event, number)
        table = await event.rows(name=f"Cup {number}")
        assert sum(int(row["points"]) for row in table) == results
        await event.say("cancel")
        assert await event.rows() == table
        assert event.card.attachments
