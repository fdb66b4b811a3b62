"""What is said at the table is not played, and what is said to one player is not overheard."""

import pytest

from bot.backgammon.engine import why_unavailable
from bot.backgammon.rules import BACKGAMMON
from tests.chat.club import labels, refusal


@pytest.fixture
async def to_double(club, rolls):
    rolls(31, 42)
    await club.start(length=7)
    await club.take_turn()
    return club


async def test_a_move_in_reply_to_a_person_is_only_offered(club, rolls):
    rolls(31)
    table = await club.start()
    question = await club.carol.send(club.channel, "what would you never play here?")
    await club.alice.send(club.channel, "6/3 3/2", reply_to=question)
    assert ((await club.table()).version, labels(club.last())) == (table.version, ["6/2"])


async def test_a_pass_in_reply_to_a_person_drops_nothing(to_double):
    club = to_double
    await club.bob.click(club.last(), label="Double")
    board = club.last()
    await club.alice.send(
        club.channel, "pass", reply_to=await club.carol.send(club.channel, "pizza, anyone?")
    )
    assert not (await club.table()).match.results
    await club.alice.send(club.channel, "pass", reply_to=board)
    assert "**Alice** drops" in club.last().content


async def test_a_pass_drops_no_double_that_is_yet_to_be_shown(to_double):
    club = to_double
    club.env.inject_error("POST", "/channels/*/messages", status=403)
    await club.bob.send(club.channel, "double")
    await club.alice.send(club.channel, "pass")
    await club.wait(10)
    assert labels(club.last())[:2] == ["Take", "Drop"]


@pytest.mark.skipif(bool(why_unavailable(BACKGAMMON)), reason="needs the engine")
async def test_the_tutors_advice_on_a_typed_move_is_not_for_the_opponent(club, rolls):
    rolls(31)
    await club.alice.slash(club.channel, "preferences", tutor=True)
    await club.start(friendly=True)
    await club.alice.send(club.channel, "6/2")
    warning = club.last()
    assert "is a blunder" in warning.content and "8/5" not in warning.content
    assert "not your turn" in refusal(await club.bob.click(warning, label="Show me"))
    assert "8/5 6/5" in refusal(await club.alice.click(warning, label="Show me"))
    await club.alice.click(warning, label="Play it anyway")
    assert "**Alice** plays 3-1: `6/2`" in club.last().content
