"""The real process at work: shards, a faltering Discord, a backup, and the way out."""

import asyncio

import pytest
from discord import ApplicationFlags

from tests.loopback import faults
from tests.loopback.rest import TOKEN
from tests.loopback.server import until


async def test_two_shards_as_discord_recommends_and_a_dropped_one_resumes(discord, launch, seat):
    discord.rest.recommended_shards = 2
    pairs = [seat(server=1), seat(server=2)]
    await launch().ready()
    gateway = discord.gateway
    assert [identify["shard"] for identify in gateway.identifies] == [[0, 2], [1, 2]]
    assert [gateway.shard_of(pair.channel.server_id) for pair in pairs] == [1, 0]
    for pair in pairs:
        await pair.begin()
        assert (await pair.step()).has_file

    gateway.cut(1)
    for pair in pairs:
        assert (await pair.step()).has_file
    await until(lambda: gateway.resumes == 1)
    assert len(gateway.identifies) == 2


@pytest.mark.long
async def test_a_move_stands_and_its_board_arrives_whatever_discord_answers(discord, launch, seat):
    discord.gateway.flags = ApplicationFlags(gateway_message_content=True)
    pair = seat()
    bot = await launch().ready()
    await pair.begin()
    calls = discord.faults.calls

    async def board_arrives_after(request):
        old, sends = pair.board, calls["send"]
        await request
        await until(lambda: pair.board is not old and pair.has_its_board())
        return calls["send"] - sends

    def typed_move():
        play = pair.play()
        return discord.say(pair.channel, pair.on_turn, f"!move {play}")

    # discord.py tries these again by itself, so the bot never hears of them.
    discord.faults.inject("send", faults.RATE_LIMITED, faults.SERVER_ERROR)
    assert await board_arrives_after(typed_move()) == 3
    discord.faults.inject("reply", faults.RATE_LIMITED)
    assert await board_arrives_after(pair.act()) == 0
    assert "Could not post" not in bot.log

    discord.faults.inject("send", faults.UNAVAILABLE)
    assert await board_arrives_after(typed_move()) == 2

    discord.faults.inject("reply", faults.EXPIRED)
    assert await board_arrives_after(pair.act()) == 1

    discord.faults.inject("send", faults.FORBIDDEN)
    await typed_move()
    await bot.logs("Could not post board 1: 403")
    assert not pair.has_its_board()
    await board_arrives_after(discord.slash(pair.channel, pair.on_turn, "board"))


async def test_sigterm_finishes_the_work_in_hand_and_no_secret_is_logged(
    discord, launch, seat, onlooker
):
    pair, late = seat(), seat()
    bot = await launch(afresh=True, LOG_LEVEL="debug").ready()
    await pair.begin()
    discord.faults.inject("reply", faults.EXPIRED)
    await pair.act()
    await bot.logs("Could not post")
    await until(pair.has_its_board)

    replies = discord.faults.calls["reply"]
    with discord.faults.holding("reply"):
        move = await pair.act()
        await until(lambda: discord.faults.calls["reply"] == replies + 1)
        bot.terminate()
        await bot.logs("Stopping")
        challenge = await late.act()
        await until(lambda: discord.faults.calls["reply"] == replies + 2)
        assert bot.running
    assert await bot.exit_status() == 0
    assert (await move).has_file and pair.has_its_board()
    assert "restarting" in (await challenge).text

    ((seed, unshown),) = onlooker.rows("SELECT seed, (SELECT count(*) FROM outbox) FROM matches")
    assert not unshown
    assert TOKEN not in bot.log and "[token]" not in bot.log
    said = bot.log + "".join(str(shown.body) for shown in discord.channels.history[pair.channel])
    assert seed.hex() not in said.lower() and repr(seed) not in said


async def test_a_board_that_is_posted_during_a_stop_clears_the_old_one_away(discord, launch, seat):
    pair = seat(length=25, cube=False)
    bot = await launch().ready()
    await pair.begin()
    await pair.step()
    old, posts = pair.board, discord.faults.calls["send"]
    discord.faults.inject("reply", faults.EXPIRED)
    with discord.faults.holding("send"):
        await pair.act()
        await until(lambda: discord.faults.calls["send"] > posts)
        bot.terminate()
        await bot.logs("Stopping")
        await asyncio.sleep(0.2)  # until the bot waits for nothing but that post
    assert await bot.exit_status() == 0
    assert pair.has_its_board() and old.id not in discord.channels.messages


async def test_a_stop_gives_up_a_post_that_hangs_without_an_error(discord, launch, seat):
    pair = seat(length=25, cube=False)
    bot = await launch().ready()
    await pair.begin()
    await pair.step()
    posts = discord.faults.calls["send"]
    discord.faults.inject("reply", faults.EXPIRED)
    with discord.faults.holding("send"):
        await pair.act()
        await until(lambda: discord.faults.calls["send"] > posts)
        bot.terminate()
        assert await bot.exit_status() == 0
    assert bot.errors == []


async def test_a_second_process_is_refused_but_a_backup_is_taken_and_restores(
    discord, launch, seat, onlooker, tmp_path
):
    pair = seat(length=25)
    bot = await launch().ready()
    await pair.begin()
    second, backup = launch(), launch("backup", "copy.db")
    assert await second.exit_status() == 2
    assert second.log.startswith("Another copy of the bot is using")
    assert discord.faults.calls["log_in"] == 1
    assert await backup.exit_status() == 0

    earliest = pair.version
    backup = launch("backup", "copy.db", "--force", afresh=True)
    while backup.running:
        await pair.step()
    assert await backup.exit_status() == 0
    await pair.step()
    pair.look()
    latest = onlooker.rows("SELECT * FROM actions ORDER BY match_id, version")
    bot.kill()
    onlooker.look_away()

    assert await launch("restore", "copy.db").exit_status() == 0
    await launch().ready()
    restored = onlooker.rows("SELECT * FROM actions ORDER BY match_id, version")
    assert earliest < len(restored) < len(latest)
    assert restored == latest[: len(restored)]

    pair.match_id = 0  # the players are shown what the backup holds, without asking
    await until(pair.has_its_board)
    assert (await pair.step()).board
