"""Matches whose channel is deleted, or whose thread is locked or archived."""

import discord
import pytest

from bot.matches.model.status import Status
from tests.chat.club import DAY, HOUR, labels, refusal

CARRY_ON = "Carry on #1 here"


@pytest.fixture
def den(club, rolls):
    """A second channel. In a match there, Alice moves first."""
    rolls(31)
    return club.guild.create_text_channel("den")


@pytest.fixture
async def thread(club, rolls):
    rolls(31)
    await club.bot.get_channel(club.channel.id).create_thread(
        name="ours", type=discord.ChannelType.public_thread
    )
    (thread,) = club.channel.threads
    await club.start(channel=thread)
    return thread


async def delete(club, channel):
    await club.bot.http.delete_channel(channel.id)
    await club.env.settle()
    await club.wait(1)


async def change(club, thread, **state):
    await club.bot.http.edit_channel(thread.id, **state)
    await club.env.settle()


async def status(club, number=1):
    return (await club.core.matches.header(number)).status


async def test_either_player_carries_a_match_on_and_loses_no_time(club, den):
    before = await club.start(channel=den, time_limit="1h")
    await club.wait(HOUR / 2)
    await delete(club, den)
    notice = club.last()
    assert sorted(club.pinged(notice)) == [club.alice.id, club.bob.id]
    await club.restart()
    await club.wait(6 * DAY)
    assert club.count() == 1
    assert "not playing" in refusal(await club.carol.click(notice, label=CARRY_ON))

    await club.bob.click(notice, label=CARRY_ON)
    after = await club.table()
    assert (after.id, after.match) == (before.id, before.match)
    assert club.last().attachments and club.pinged(club.last()) == [club.alice.id]
    await club.wait(HOUR - 60)
    assert "still has time" in refusal(await club.bob.slash(club.channel, "claim"))
    assert "channel again" in refusal(await club.alice.click(notice, label=CARRY_ON))
    await club.take_turn()
    await club.wait(2 * DAY)
    assert await status(club) is Status.PLAYING


@pytest.mark.parametrize("excuse", ["away before", "away after", "pause"])
async def test_the_week_to_carry_on_begins_after_a_holiday_or_a_pause(club, den, excuse):
    await club.start(channel=den)
    if excuse == "pause":
        await club.bob.slash(den, "pause", until="20 days")
        await club.alice.slash(den, "accept")
    if excuse == "away before":
        await club.bob.slash(den, "away", until="20 days")
    await delete(club, den)
    if excuse == "away after":
        await club.bob.slash(club.channel, "away", until="20 days")
    for days in (8, 12, 6):
        await club.wait(days * DAY)
        assert await status(club) is Status.PLAYING
    await club.wait(2 * DAY)
    assert await status(club) is Status.EXPIRED


async def test_a_moderator_cannot_run_their_opponents_clock_in_a_locked_thread(club, thread):
    await change(club, thread, locked=True)
    await club.take_turn(thread)
    await club.wait(HOUR)
    assert (await club.table(thread)).clock.is_running
    await club.wait(4 * DAY)
    assert "could not show" in refusal(await club.alice.slash(thread, "claim"))
    await change(club, thread, locked=False)
    assert (await club.table(thread)).clock.is_running


async def test_deleting_the_channel_does_not_save_a_player_who_is_out_of_time(club, den):
    await club.start(channel=den, time_limit="1h")
    await club.wait(2 * HOUR)
    await delete(club, den)
    await club.bob.click(club.last(), label=CARRY_ON)
    assert "ran out of time" in (await club.bob.slash(club.channel, "claim")).response.content


async def test_a_match_moves_only_to_a_free_channel_where_both_can_play(club, den):
    await club.start(channel=den)
    await delete(club, den)
    muted = {club.alice: discord.PermissionOverwrite(send_messages=False)}
    quiet = club.guild.create_text_channel("quiet", overwrites=muted)
    offer = (await club.bob.slash(quiet, "resume")).response
    assert "**Alice** could not play here" in refusal(await club.bob.click(offer, label=CARRY_ON))
    notice = club.last()
    await club.carol.slash(club.channel, "challenge")
    assert "already has" in refusal(await club.bob.click(notice, label=CARRY_ON))

    free = club.guild.create_text_channel("free")
    assert "no match" in refusal(await club.carol.slash(free, "resume"))
    await club.alice.click((await club.alice.slash(free, "resume")).response, label=CARRY_ON)
    await club.take_turn(free)


async def test_a_challenge_is_withdrawn_and_a_match_expires_after_a_week(club, den):
    await club.start(channel=den)
    await club.carol.slash(den, "challenge")
    await delete(club, den)
    assert await status(club, 2) is Status.WITHDRAWN
    await club.wait(7 * DAY - HOUR)
    assert await status(club) is Status.PLAYING
    await club.wait(HOUR)
    assert await status(club) is Status.EXPIRED
    assert "is over" in refusal(await club.bob.click(club.last(), label=CARRY_ON))
    assert await club.core.database.rows("SELECT * FROM outbox") == []


async def test_a_channel_deleted_while_the_bot_was_down_is_noticed_at_its_start(club, den):
    await club.start(channel=den)
    await club.bot.close()
    club.env.backend.delete_channel(den.id)
    await club.restart()
    await club.wait(1)
    assert "both of you can use `/resume`" in club.last().content


async def resume_here(club, player):
    offer = (await player.slash(club.channel, "resume")).response
    return await player.click(offer, label=CARRY_ON)


async def test_a_match_from_a_private_channel_stays_private_unless_both_agree(club, rolls):
    rolls(31)
    closed = {club.carol: discord.PermissionOverwrite(view_channel=False)}
    den = club.guild.create_text_channel("den", overwrites=closed)
    await club.start(channel=den)
    await delete(club, den)
    notice = club.last()
    assert not labels(notice) and "<@" not in notice.content and "#1" not in notice.content
    for _ in range(2):
        assert "must both agree" in refusal(await resume_here(club, club.bob))
    assert club.last().id == notice.id
    await club.restart()
    await resume_here(club, club.alice)
    await club.take_turn()


async def test_a_match_waits_while_its_channel_is_hidden_from_the_bot(club, den):
    await club.start(channel=den, time_limit="1h")
    channel = club.bot.get_channel(den.id)
    await channel.set_permissions(channel.guild.default_role, view_channel=False)
    await club.env.settle()
    assert "<@" not in club.last().content
    await club.wait(2 * HOUR)
    await resume_here(club, club.bob)
    await resume_here(club, club.alice)
    assert "still has time" in refusal(await club.bob.slash(club.channel, "claim"))
    await club.take_turn()


async def test_boards_that_are_refused_for_hours_are_given_up_with_a_word(club, den):
    await club.start(channel=den)
    club.env.inject_error(
        "POST", f"/channels/{den.id}/messages", status=400, code=200000, times=None
    )
    await club.alice.send(den, "8/5 6/5")
    moderator = club.join("Mod", moderator=True)
    assert "Discord refused" in (await moderator.slash(den, "status")).response.content
    for _ in range(14):
        await club.wait(HOUR)
    assert await club.core.database.rows("SELECT * FROM outbox") == []
    (notice,) = [each for each in club.channel.history() if labels(each) == [CARRY_ON]]
    await club.bob.click(notice, label=CARRY_ON)
    await club.take_turn()


async def test_a_channel_deleted_unseen_is_found_out_at_the_next_post(club, den):
    await club.start(channel=den)
    club.env.inject_error("POST", f"/channels/{den.id}/messages", status=404, code=10003)
    await club.wait(2.5 * DAY)
    await club.wait(1)
    assert labels(club.last()) == [CARRY_ON]


async def test_an_archived_thread_is_reopened_while_its_match_lasts(club, thread):
    def archived():
        return club.env.backend.get_channel(thread.id).thread_metadata.archived

    await change(club, thread, archived=True)
    assert not archived()
    await club.bob.slash(thread, "resign", what="match")
    await change(club, thread, archived=True)
    assert archived()


async def test_a_locked_thread_stops_the_clock_until_it_is_unlocked(club, thread):
    await club.wait(2 * DAY)
    await change(club, thread, archived=True, locked=True)
    await club.wait(5 * DAY)
    assert labels(club.last()) == [CARRY_ON]
    await change(club, thread, archived=False, locked=False)
    assert club.pinged(club.last(thread)) == [club.alice.id]
    await club.wait(2.5 * DAY)
    assert "still has time" in refusal(await club.bob.slash(thread, "claim"))
    await club.take_turn(thread)


@pytest.mark.parametrize("channel_is", ["quiet", "deleted"])
async def test_a_session_that_expires_keeps_its_finished_games(club, den, channel_is):
    await club.start(channel=den, format="session")
    await club.take_turn(den)
    await club.bob.slash(den, "resign", what="single")
    await club.take_turn(den)
    if channel_is == "deleted":
        await delete(club, den)
    for _ in range(4):
        await club.wait(3 * DAY)
    assert await status(club) is Status.FINISHED
    if channel_is == "quiet":
        assert "Its finished games count" in club.last(den).content
    assert "+1 · 1W 0L" in (await club.bob.slash(club.channel, "leaderboard")).response.content
    export = await club.bob.slash(club.channel, "export", match=1)
    assert b"Wins 1 point" in await export.response.attachments[0].read()


async def test_giving_up_in_a_private_channel_does_not_name_it(club, rolls):
    rolls(31)
    closed = {club.carol: discord.PermissionOverwrite(view_channel=False)}
    den = club.guild.create_text_channel("den", overwrites=closed)
    await club.start(channel=den)
    club.env.inject_error("POST", f"/channels/{den.id}/messages", status=403, times=None)
    await club.alice.send(den, "8/5 6/5")
    for _ in range(14):
        await club.wait(HOUR)
    said = " ".join(each.content for each in club.channel.history())
    assert "refused my messages" in said and "<#" not in said and "<@" not in said
