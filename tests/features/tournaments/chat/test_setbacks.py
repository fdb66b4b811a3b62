"""A tournament goes on through outages, limits and lost threads."""

from unittest.mock import Mock

import discord
import pytest

from bot.features.tournaments.model.edition import Stage
from tests.chat.club import DAY, HOUR


@pytest.mark.parametrize("players", [1, 2])
async def test_a_start_that_cannot_be_kept_is_put_off(club, event, players):
    await event.create(players, starts="in 1 hour")
    await club.restart(down_for=5 * HOUR)
    await club.wait(1)
    assert event.said("at least two players" if players == 1 else "I was offline")
    assert (await event.edition()).stage is Stage.OPEN


async def test_a_lost_card_a_lost_thread_and_a_thread_in_use_are_replaced(club, event):
    await event.create(2)
    await event.card.delete()
    await event.say("start")
    assert event.said("**Cup** · ")[0].attachments
    await club.bot.http.delete_channel((await event.waiting())[0][0].id)
    await club.env.settle()
    ((thread, first, second),) = await event.waiting()
    await club.start(club.alice, club.bob, thread)
    await event.ready(thread, first, second)
    ((another, _, _),) = await event.waiting()
    await event.ready(another, first)
    assert (await club.table(another)).involves(first.id)


async def test_without_the_permission_for_threads_nobody_loses_and_it_goes_on_later(club, event):
    await event.create(4)
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, create_public_threads=False)
    await club.env.settle()
    await event.say("start")
    await club.wait(HOUR)
    assert len(event.said("Create Public Threads")) == 1
    await channel.set_permissions(channel.guild.me, overwrite=None)
    await club.wait(61)
    assert len(await event.waiting()) == 2


async def test_nobody_loses_by_walkover_while_the_network_is_silently_dead(
    club, event, monkeypatch
):
    await event.begin(2)
    await club.wait(7 * 60)

    async def no_answer(_shard_id, _ago):
        return False

    monkeypatch.setattr(club.bot, "caught_up", no_answer)
    await club.wait(3 * 60 + 1)
    assert len(await event.waiting()) == 1


async def test_a_refused_thread_is_told_of_and_costs_nobody_their_wait(club, event, monkeypatch):
    create, refused = discord.TextChannel.create_thread, []

    async def limited(channel, **options):
        refused.append(options["name"])
        if options["name"] == refused[0]:
            raise discord.HTTPException(Mock(status=400), {"code": 160006, "message": "Too many"})
        return await create(channel, **options)

    monkeypatch.setattr(discord.TextChannel, "create_thread", limited)
    await event.begin(4, "league")
    assert len(club.channel.threads) == 1
    assert event.said("does not let me open a match's thread")
    for _ in range(8):
        await club.wait(HOUR)
    monkeypatch.setattr(discord.TextChannel, "create_thread", create)
    await club.wait(HOUR)
    (late,) = await event.waiting()
    await event.ready(*late)
    assert (await club.table(late[0])).is_open


async def test_a_thread_deleted_while_the_bot_is_down_is_replaced(club, event):
    await event.begin(2)
    ((lost, *players),) = await event.waiting()
    await club.bot.close()
    club.env.backend.delete_channel(lost.id)
    await club.restart()
    ((thread, *_),) = await event.waiting()
    assert thread.id != lost.id
    await event.ready(thread, *players)
    assert (await club.table(thread)).is_open


async def test_if_a_new_thread_is_refused_the_players_are_told_how_to_carry_on(club, event):
    await event.begin(2)
    ((lost, *players),) = await event.waiting()
    await event.ready(lost, *players)
    club.env.inject_error("POST", "/channels/*/threads", status=400, code=160006, times=None)
    await club.bot.http.delete_channel(lost.id)
    await club.env.settle()
    await players[0].click(club.last(), label="Carry on #1 here")
    assert (await club.table()).is_open


@pytest.mark.parametrize("terms", [{}, {"clock": "fast"}])
async def test_a_match_that_loses_its_thread_goes_on_in_a_new_one(club, event, terms):
    await event.begin(2, **terms)
    ((lost, *players),) = await event.waiting()
    await event.ready(lost, *players)
    await club.take_turn(lost)
    before = await club.table(lost)
    await club.bot.http.delete_channel(lost.id)
    await club.env.settle()
    await club.wait(1)
    (thread,) = club.channel.threads
    assert set(club.pinged(thread.history()[0])) == {player.id for player in players}
    assert club.last(thread).attachments and (await club.table(thread)).match == before.match
    assert thread.mention in event.card.content and lost.mention not in event.card.content
    for _ in range(2):
        await club.wait(11 * 60)
    assert event.said("is the champion")


async def test_with_no_new_thread_to_be_had_it_is_carried_on_or_played_again(club, event):
    await event.begin(4)
    carried, dropped = await event.waiting()
    channel = club.bot.get_channel(club.channel.id)
    await channel.set_permissions(channel.guild.me, create_public_threads=False)
    for match in (dropped, carried):
        await event.ready(*match)
        await club.bot.http.delete_channel(match[0].id)
        await club.env.settle()
        await club.wait(1)
        assert match[0].mention not in event.card.content
    await channel.set_permissions(channel.guild.me, overwrite=None)
    await carried[1].click(club.last(), label="Carry on #2 here")
    await carried[1].slash(club.channel, "resign", what="match")
    await club.wait(7 * DAY + 1)
    (again,) = await event.waiting()
    assert again[1:] == dropped[1:]
    await event.first_wins(*again)
    (final,) = await event.waiting()
    assert set(final[1:]) == {carried[2], dropped[1]}


async def test_a_deleted_channel_cancels_its_tournament(club, event):
    await event.begin(2)
    await club.bot.http.delete_channel(club.channel.id)
    await club.env.settle()
    assert (await event.edition()).stage is Stage.CANCELLED
    assert [*map(tuple, await club.core.database.rows("SELECT * FROM outbox"))] == []


async def test_a_match_whose_boards_are_refused_leaves_its_channels_tournament_alone(
    club, event, rolls
):
    await event.begin(2, round_time="7d")
    ((thread, *players),) = await event.waiting()
    await event.ready(thread, *players)
    rolls(31)
    casual = await club.start()
    posts = f"/channels/{club.channel.id}/messages"
    club.env.inject_error("POST", posts, status=400, code=200000, times=None)
    await club.alice.send(club.channel, "8/5 6/5")
    for _ in range(8):
        await club.wait(HOUR)
    assert await club.core.stranded.of(casual.id)
    assert (await event.edition()).stage is Stage.RUNNING
    table = await club.core.matches.open_in(thread.id)
    assert table and not await club.core.stranded.of(table.id)
