"""Each of the simulation's checks fails when the harm that it looks for is done on purpose."""

import logging
import sqlite3
from contextlib import closing

import discord
import pytest

from tests.simulation import checks, requests


@pytest.fixture
def server(simulation):
    return simulation.server


def found(simulation):
    """Return the first lines of the problems so far, and forget them."""
    lines = [problem.split("\n")[0] for problem in simulation.problems.values()]
    simulation.problems.clear()
    return "\n".join(lines)


async def post(server, text):
    mentions = discord.AllowedMentions(users=True)
    await server.club.bot.get_channel(server.club.channel.id).send(text, allowed_mentions=mentions)


def tamper(server, script):
    with closing(sqlite3.connect(server.club.bot.settings.database_path)) as database:
        database.executescript(script)


async def start(black, white, channel):
    card = await black.slash(channel, "challenge", opponent=white)
    await white.click(card.response, label="Accept")


async def test_an_error_and_an_unanswered_request_are_noticed(simulation, server):
    request = requests.Request("/help", None)
    async with simulation.checked() as step:
        step.sent.append((request, await server.regulars[0].slash(server.club.channel, "help")))
    assert found(simulation) == ""

    async with simulation.checked() as step:
        logging.getLogger("bot").error("Oh dear")
        with server.unheard():
            step.sent.append((request, await server.regulars[0].slash(server.club.channel, "help")))
    problems = found(simulation)
    assert "An error was logged: Oh dear" in problems and "No answer came to: /help" in problems


async def test_a_wrong_take_back_is_noticed(simulation, server):
    await start(*server.regulars[:2], server.club.channel)
    tamper(
        server,
        """INSERT INTO actions VALUES (1, 90, 1, 'player', 0, 'move', '8/5/3', NULL),
           (1, 91, 1, 'automatic', 1, 'roll', '64', NULL),
           (1, 92, 2, 'taken back', 0, 'move', '8/5/3', NULL),
           (1, 93, 3, 'player', 0, 'move', '6/3/3', NULL),
           (1, 94, 3, 'kept', 1, 'roll', '66', NULL)""",
    )
    assert list(checks.only_unrated_moves_are_taken_back_and_no_roll_changes(server, None)) == [
        "A move was taken back in rated match 1",
        "A roll changed after a take-back in match 1",
    ]


async def test_each_kind_of_secret_is_noticed_in_public(simulation, server):
    den = next(filter(server.is_secret, server.channels()))
    async with simulation.checked():
        await start(*server.hermits[:2], den)
    assert found(simulation) == ""

    ((seed,),) = server.rows("SELECT seed FROM matches")
    for text, finding in {
        "Match #1 is voided": "The secret #1 ",
        den.mention: f"The secret {den.id}",
        server.hermits[0].mention: "A hermit was pinged",
        seed.hex(): "The seed of an open match",
    }.items():
        async with simulation.checked():
            await post(server, text)
        assert finding in found(simulation)


async def test_a_trace_of_someone_erased_is_noticed(simulation, server):
    leaver = server.leaving = server.regulars[1]
    async with simulation.checked():
        await start(leaver, server.regulars[2], server.club.channel)
        await (await requests.erase(server, leaver)).send()
    assert (server.erased, found(simulation)) == ([leaver], "")

    async with simulation.checked():
        await post(server, f"Where is {leaver.name}?")
        tamper(server, f"CREATE TABLE leftovers AS SELECT {leaver.id}")
    problems = found(simulation)
    assert "is erased, and was shown" in problems and "still in the table leftovers" in problems


async def test_taking_the_buttons_off_an_old_card_shows_nobody_anew(simulation, server):
    leaver = server.leaving = server.regulars[1]
    async with simulation.checked():
        card = (await leaver.slash(server.club.channel, "chouette")).response
        erasure = await requests.erase(server, leaver)
        server.club.env.inject_error("POST", "/channels/*/messages", status=503, times=6)
        await erasure.send()
    assert card.components
    async with simulation.checked():
        server.backend.faults.clear()
        await server.club.wait(120)
    assert not card.components and found(simulation) == ""

    async with simulation.checked():
        channel = server.club.bot.get_channel(server.club.channel.id)
        await channel.get_partial_message(card.id).edit(content=card.content)
    assert "is erased, and was shown" in found(simulation)


async def test_a_wrong_rating_is_noticed(simulation, server):
    async with simulation.checked():
        await start(*server.regulars[:2], server.club.channel)
        await server.regulars[0].slash(server.club.channel, "resign", what="match")
    assert found(simulation) == ""

    async with simulation.checked():
        tamper(server, "UPDATE standings SET value = value + 0.001")
    assert "The rating of" in found(simulation)


async def test_a_stuck_match_is_noticed(simulation, server):
    channel = server.club.channel
    await start(*server.regulars[:2], channel)
    assert list(checks.match_has_its_board(server, channel, 1)) == []
    assert list(checks.everything_has_ended(server)) == ["Match 1 never ends"]

    server.backend.messages[channel.id].clear()
    assert list(checks.match_has_its_board(server, channel, 1))
    with server.unheard():
        assert [problem async for problem in checks.match_plays_on(server, channel, 1)]
    assert [problem async for problem in checks.match_plays_on(server, channel, 1)] == []


async def test_a_pairing_that_disagrees_with_its_real_board_is_noticed(simulation, server):
    mod, channel = server.moderators[0], server.club.channel
    async with simulation.checked():
        await mod.slash(channel, "tournament create", name="Evening", real_boards=True)
        for member in [one for one in server.regulars if one is not mod][:2]:
            await mod.slash(channel, "tournament add", member=member)
        await mod.slash(channel, "tournament start")
        await mod.slash(channel, "tournament result", round=1, table=1, score="1-0")
    assert found(simulation) == ""

    async with simulation.checked():
        tamper(server, "UPDATE pairings SET winner = 1 - winner")
    assert "its pairing disagree" in found(simulation)


async def test_chouette_scores_that_do_not_add_up_are_noticed(simulation, server):
    first, second = server.regulars[:2]
    async with simulation.checked():
        card = (await first.slash(server.club.channel, "chouette", level="beginner")).response
        await second.click(card, label="Join")
        await second.click(server.club.last(), label="Start")
    assert found(simulation) == ""

    async with simulation.checked():
        tamper(server, "UPDATE matches SET chouette = json_set(chouette, '$.scores[0]', 1)")
    assert "The scores of chouette 1 add up to 1" in found(simulation)
