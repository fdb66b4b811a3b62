"""The real process while Discord's gateway comes and goes."""

import asyncio

import pytest

from bot.chat.reconnect import LONGEST_PAUSE, pause_after
from tests.loopback.payloads import BOT, Person
from tests.loopback.server import until
from tests.loopback.short_clock import SECONDS, start_matches


async def test_the_bot_outlasts_outages_at_its_start_and_in_play(discord, launch, seat):
    gateway, pair = discord.gateway, seat()
    gateway.outage += [503, 1011]
    bot = await launch().ready()
    await pair.begin()

    # The move made meanwhile is among the events that a resumed session is sent.
    gateway.outage += [503, 1011, 1000]
    gateway.cut(0)
    assert (await pair.step()).has_file
    assert (gateway.resumes, len(gateway.identifies)) == (1, 1)
    assert "lost its connection" in bot.log and "is connected again" in bot.log
    assert bot.log.count("cannot reach Discord") == 5 and "503" in bot.log

    gateway.outage += [502, 4000, 1001, 503, 1011]
    gateway.cut(0)
    await until(lambda: len(gateway.identifies) == 2)
    assert (await pair.step()).has_file

    await gateway.invalidate(0)
    await until(lambda: len(gateway.identifies) == 3)
    assert (await pair.step()).has_file

    gateway.outage += [503] * 1000
    gateway.cut(0)
    await until(lambda: len(gateway.outage) < 1000)
    bot.terminate()
    assert await bot.exit_status() == 0


@pytest.fixture
async def hurried(launch, seat, tmp_path):
    """Returns a function that starts the bot, and a pair whose second turn has two seconds left."""

    async def hurried(**settings):
        pair = seat()
        await start_matches(tmp_path, [pair])
        bot = await launch(**settings).ready()
        await until(pair.has_its_board)
        await pair.step()
        pair.look()
        return bot, pair

    return hurried


async def moved_on(pair, version):
    await until(lambda: pair.look() or pair.version > version)
    return pair.status == "playing"


@pytest.mark.long
async def test_nobody_loses_on_time_while_the_network_is_silent(discord, hurried):
    _, pair = await hurried()
    discord.gateway.silence(0)
    await pair.act()
    assert await moved_on(pair, pair.version)
    assert discord.gateway.resumes == 1


async def test_a_move_counts_however_late_the_gateway_brings_it(discord, hurried):
    _, pair = await hurried(TIME_TO_ANSWER="15")
    # Earlier frames keep arriving after the deadline, and prove nothing about the move.
    for discord.gateway.lag in (SECONDS - 0.2, SECONDS + 0.4, SECONDS + 0.8):
        await discord.say(pair.channel, Person(99), "hello")
    discord.gateway.lag = SECONDS + 1.5
    await pair.act()
    assert await moved_on(pair, pair.version)
    assert discord.gateway.resumes == 0


async def test_an_instant_reconnection_gives_no_time(discord, hurried, onlooker):
    _, pair = await hurried()
    await asyncio.sleep(1.5)
    discord.gateway.cut(0)
    await until(lambda: pair.look() or (discord.gateway.resumes and pair.status == "finished"))
    # The bot's own account of the time that it gave back, which is saved with each wake-up.
    behind = dict(map(tuple, onlooker.rows("SELECT * FROM uptime")))
    assert behind.get(pair.channel.server_id, 0) < 1.5


async def test_a_move_typed_during_a_restart_is_asked_for_again(discord, launch, hurried):
    bot, pair = await hurried()
    bot.kill()
    await discord.say(pair.channel, pair.on_turn, f"<@{BOT}> {pair.play()}")
    await launch().ready()
    board = await until(lambda: "make your move again" in pair.board.text and pair.board)
    assert board.body["allowed_mentions"]["users"] == [pair.on_turn.id]
    await asyncio.sleep(SECONDS + 0.5)
    await pair.step()


def test_pauses_double_up_to_one_that_spares_the_token():
    assert pause_after(0) == 0
    for tries, least in {1: 1, 2: 2, 5: 16, 5000: LONGEST_PAUSE}.items():
        assert least <= pause_after(tries) <= 1.25 * least
    assert 24 * 3600 / LONGEST_PAUSE < 1000
