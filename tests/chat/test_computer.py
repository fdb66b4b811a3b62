"""The computer opponent and the coach, with the real engine at its lowest depth."""

import os
import signal

import pytest

from bot.backgammon.engine import Failed, why_unavailable
from bot.backgammon.notation import write_xgid
from bot.backgammon.rules import BACKGAMMON
from bot.matches.model.status import Status
from tests.chat.club import labels, refusal

pytestmark = pytest.mark.skipif(bool(why_unavailable(BACKGAMMON)), reason="bgsage is not available")


async def challenge(club, **terms):
    terms = {"opponent": club.computer, "level": "master", **terms}
    return (await club.alice.slash(club.channel, "challenge", **terms)).response


async def test_the_computers_turn_and_my_prompt_are_one_message(club, rolls):
    rolls(13, 42, 61)
    first = await challenge(club)
    assert (await club.table()).seed.fingerprint in first.content
    assert "**Computer** plays 3-1: `8/5 6/5`" in first.content
    assert f"{club.alice.mention}, roll, or double" in first.content

    await club.alice.slash(club.channel, "roll")
    before = club.count()
    turn = (await club.alice.slash(club.channel, "move", notation="8/4 6/4")).response
    assert "**Alice** plays 4-2: `8/4 6/4`\n**Computer** plays 6-1: `13/7 8/7`" in turn.content
    assert club.count() == before


@pytest.mark.parametrize(
    "terms",
    [
        {"length": 2},
        {"variant": "nackgammon", "beavers": True, "level": "beginner"},
        {"variant": "hypergammon", "length": 3, "level": "advanced"},
    ],
)
@pytest.mark.long
async def test_a_whole_match_is_unrated_checkable_and_can_be_analysed(club, terms):
    await challenge(club, **terms)
    assert (await club.play_out()).status is Status.FINISHED
    result = club.last()
    assert await club.core.database.rows("SELECT * FROM standings") == []
    assert (
        "check out: every" in (await club.alice.click(result, label="Verify dice")).response.content
    )
    assert "Computer (White)" in (await club.alice.click(result, label="Analyze")).response.content


async def test_it_answers_doubles_and_resignations(club, rolls):
    rolls(31, 21)
    await club.alice.send(club.channel, "!challenge computer master 7")
    offer = await club.alice.slash(club.channel, "resign", what="gammon")
    assert "**Computer** accepts the resignation" in offer.response.content
    await club.alice.slash(club.channel, "move", notation="24/21")
    doubled = (await club.alice.slash(club.channel, "double")).response
    assert "**Computer** takes" in doubled.content
    assert "is aborted" in (await club.alice.slash(club.channel, "abort")).response.content


async def test_it_carries_on_after_a_restart_in_its_turn(club, rolls, monkeypatch):
    rolls(31, 42)
    await challenge(club)

    async def broken(*_):
        raise Failed("down")

    monkeypatch.setattr(club.core.engine, "decide", broken)
    answer = await club.alice.slash(club.channel, "move", notation="8/5 6/5")
    assert "match is saved" in answer.response.content
    await club.restart()
    assert "`8/5 6/5`\n**Computer** plays 4-2: `8/4 6/4`" in club.last().content


async def test_a_killed_worker_loses_no_match(club, rolls):
    rolls(13)
    await challenge(club, length=1)
    os.kill(club.core.engine.worker_pid, signal.SIGKILL)
    assert "**Computer**" in (await club.take_turn()).response.content


async def test_where_the_engine_is_missing_people_still_play(club, monkeypatch):
    monkeypatch.setattr("bot.backgammon.engine.availability.why_unavailable", lambda _: "⛔")
    assert (await challenge(club)).content == "⛔"
    table = await club.finish()
    assert "⛔" in refusal(await club.alice.slash(club.channel, "analyze"))
    xgid = write_xgid(table.progress.recent_events[0].before)
    assert "⛔" in refusal(await club.alice.slash(club.channel, "hint", id=xgid))


async def test_hints_against_the_computer_and_where_the_terms_allow(club, rolls):
    rolls(31, 31)
    board = await challenge(club)
    assert "1. 8/5 6/5" in refusal(await club.alice.click(board, label="Hint"))
    other = club.guild.create_text_channel("other")
    await club.start(channel=other, hints=True)
    await club.alice.slash(other, "move", notation="8/5 6/5")
    assert "should not double" in refusal(await club.bob.slash(other, "hint"))
    assert "not your turn" in refusal(await club.alice.slash(other, "hint"))
    await club.bob.send(other, "!hint")
    assert "should not double" in refusal(await club.bob.click(club.last(other), label="Show me"))


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({}, "leaderboard"),
        ({"format": "single"}, "leaderboard"),
        ({"rated": False}, "without hints"),
    ],
)
async def test_no_hints_between_people(club, rolls, terms, reason):
    rolls(31)
    await club.start(**terms)
    assert "Hint" not in labels(club.last())
    assert reason in refusal(await club.alice.slash(club.channel, "hint"))
