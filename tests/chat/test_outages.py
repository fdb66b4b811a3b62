"""Discord's trouble costs nobody time, stays where it is, and leaves no request unanswered."""

import asyncio
from datetime import UTC, datetime, timedelta
from unittest.mock import Mock

import discord
import pytest

from bot.chat.framework.app import Requests
from bot.matches.model.clock import TIME_TO_RETURN
from tests.chat.club import DAY, labels, refusal


async def claim(club, channel=None, by=None):
    return (await (by or club.bob).slash(channel or club.channel, "claim")).response.content


async def test_an_unavailable_servers_clocks_stand_still(club, rolls):
    rolls(31)
    await club.start(time_limit="2m")
    server = club.bot.get_guild(club.guild.id)
    club.env.backend.emit("GUILD_DELETE", {"id": str(server.id), "unavailable": True})
    await club.env.settle()
    await club.wait(125)
    server.unavailable = False  # as discord.py sets it before this event
    with club.env._bot_scope():  # so that the timers which it sets are simulated
        club.bot.dispatch("guild_available", server)
    await club.env.settle()
    await club.core.jobs.idle()
    await club.wait(110 + TIME_TO_RETURN)
    assert "still has time" in await claim(club)
    await club.wait(11)
    assert "ran out of time" in await claim(club)


@pytest.mark.simcord(shard_count=2)
@pytest.mark.parametrize("settings", [{"SHARD_COUNT": "2"}])
async def test_a_shard_that_is_down_stops_only_its_own_servers(club, rolls):
    rolls(31, 31)
    tables = []
    for shard in (0, 1):
        guild = club.env.create_guild(shard_id=shard)
        channel, white = guild.create_text_channel("backgammon"), club.join("B", guild=guild)
        await club.start(club.join("A", guild=guild), white, channel, time_limit="2m")
        tables.append((channel, white))
    club.bot.dispatch("shard_disconnect", 0)
    await club.env.settle()
    await club.wait(125)
    club.bot.dispatch("shard_resumed", 0)
    await club.env.settle()
    await club.core.jobs.idle()
    assert "still has time" in await claim(club, *tables[0])
    assert "ran out of time" in await claim(club, *tables[1])


async def test_a_refused_board_holds_up_only_its_channel(club, rolls, monkeypatch):
    rolls(31, 31)
    other = club.guild.create_text_channel("other")
    for channel in (club.channel, other):
        await club.start(channel=channel, time_limit="2m")
    send, refused = discord.PartialMessageable.send, []

    async def limited(channel, **arguments):
        if channel.id == club.channel.id and len(refused) < 5:
            refused.append(arguments["nonce"])
            raise discord.HTTPException(Mock(status=429), "")
        return await send(channel, **arguments)

    monkeypatch.setattr(discord.PartialMessageable, "send", limited)
    await club.alice.send(club.channel, "8/5 6/5")
    before = club.last().id
    await club.wait(125)
    assert "Claim the win" in labels(club.last(other))
    assert club.last().id == before
    assert "could not show" in await claim(club, by=club.alice)
    for _ in range(3):  # each long wait has room for only one more try
        await club.wait(600)
    assert len(refused) == 5
    assert "paused until you are both here" in club.last().content


async def test_a_post_that_is_tried_again_keeps_its_nonce(club, rolls):
    rolls(31)
    await club.start()
    before = len(club.env.http_requests)
    club.env.inject_error("POST", "/channels/*/messages", status=503, times=3)
    await club.alice.send(club.channel, "8/5 6/5")
    await club.wait(10)
    await club.bob.send(club.channel, "!double")
    posts = [r.json for r in club.env.http_requests[before:] if r.method == "POST"]
    *tries, later = [post["nonce"] for post in posts if post["enforce_nonce"]]
    assert (len(tries), len(set(tries)), later in tries) == (4, 1, False)


async def test_a_moderator_frees_the_channel_of_a_damaged_match(club, errors_logged):
    await club.start()
    await club.core.database.write("UPDATE actions SET kind = 'raccoon'")
    await club.restart()
    assert "A moderator can free" in refusal(await club.alice.slash(club.channel, "roll"))
    answer = await club.join("Mod", moderator=True).slash(club.channel, "abort")
    assert "its channel is free" in answer.response.content
    assert (await club.start(thread=False)).is_open
    errors_logged.clear()


@pytest.fixture
def slow_disk(club, monkeypatch):
    """Makes the next request's work outlast Discord's three seconds."""
    config, waits = club.core.settings.config, []

    async def slow(server_id):
        if waits:
            await asyncio.sleep(waits.pop())
        return await config(server_id)

    monkeypatch.setattr(club.core.settings, "config", slow)
    return lambda: waits.append(3.1)


async def test_a_board_that_comes_late_still_notifies_its_player(club, slow_disk):
    slow_disk()
    result = await club.alice.slash(club.channel, "challenge", opponent=club.bob)
    assert (result.acknowledged, result.response) == (True, None)
    assert [message.content[:1] for message in club.channel.history()] == ["🎲"]
    assert club.last().edited_at is None
    assert club.pinged(club.last()) == [club.bob.id]


async def test_a_refusal_that_comes_late_is_still_private(club, slow_disk):
    slow_disk()
    result = await club.alice.slash(club.channel, "roll")
    assert (result.acknowledged, club.last()) == (True, None)
    assert result.followups[0].ephemeral
    assert "no match in this channel" in result.followups[0].content


async def test_a_click_that_is_answered_late_still_works(club, slow_disk):
    card = (await club.alice.slash(club.channel, "challenge")).response
    slow_disk()
    assert (await club.bob.click(card, label="Accept")).deferred
    assert club.last().attachments


@pytest.mark.parametrize("wall", [None])
async def test_the_bot_as_it_is_released_keeps_a_simulators_time(simcord_env, club, rolls):
    rolls(31)
    await club.start(time_limit="2m")
    await simcord_env.advance_time(119)
    assert "still has time" in await claim(club)
    await simcord_env.advance_time(1.5)
    assert "Claim the win" in labels(club.last())


@pytest.mark.parametrize("wrong_by", [0, 30 * DAY, -30 * DAY])
def test_how_late_a_request_arrives_is_told_whatever_the_hosts_clock_says(wrong_by, monkeypatch):
    start, now = datetime(2026, 1, 1, tzinfo=UTC), [0.0, 0.0]
    monkeypatch.setattr(discord.utils, "utcnow", lambda: start + timedelta(seconds=sum(now)))
    requests = Requests(lambda: now[0])

    def delay(sent, arrived):
        now[0] = arrived
        return requests.delay_of(discord.utils.time_snowflake(start + timedelta(seconds=sent)))

    for base, now[1] in [(0, 0), (100, wrong_by), (200, 0)]:
        assert delay(base, base + 0.1) == pytest.approx(0.1, abs=0.11)
        assert delay(base + 10, base + 15) == pytest.approx(5, abs=0.11)


def test_a_delay_that_every_recent_request_has_is_put_down_to_the_hosts_clock(monkeypatch):
    now = datetime(2026, 1, 1, tzinfo=UTC)
    monkeypatch.setattr(discord.utils, "utcnow", lambda: now)
    requests = Requests(lambda: 0)
    prompt, late = (discord.utils.time_snowflake(now - timedelta(seconds=s)) for s in (0, 3))
    delays = [requests.delay_of(event_id) for event_id in [prompt, *[late] * 201]]
    assert delays == [0, *[3] * 199, 0, 0]
