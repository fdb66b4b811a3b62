"""The real process while Discord's gateway comes and goes."""

from bot.app import real_time
from bot.backgammon.engine import Engine
from bot.backgammon.rules import Terms
from bot.chat.reconnect import LONGEST_PAUSE, pause_after
from bot.matches.core import Core
from bot.matches.model.conditions import Conditions, TimeControl
from bot.matches.model.place import Place
from bot.matches.model.seats import Player
from bot.matches.service.starting import NewMatch
from tests.loopback.process import DATABASE
from tests.loopback.server import until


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


async def test_nobody_loses_on_time_while_the_network_is_silent(discord, launch, seat, tmp_path):
    pair = seat()
    core = Core(tmp_path / DATABASE, Engine(), real_time())
    await core.open()
    seats = tuple(Player(person.id, "Player") for person in pair.players)
    conditions = Conditions(Terms(cube=False), time=TimeControl(per_turn=1, bank=1))
    await core.starter.start([NewMatch(Place(*pair.channel), seats, conditions)], 1)
    await core.close()
    await launch().ready()
    await (await discord.slash(pair.channel, pair.players[0], "board"))

    discord.gateway.silence(0)
    await pair.act()
    mover = pair.match.to_act
    # The move arrives once the silence is found out, and it is the opponent's time that runs out.
    await until(lambda: pair.look() or pair.status == "finished")
    assert (pair.match.winner, discord.gateway.resumes) == (mover, 1)


def test_pauses_double_up_to_one_that_spares_the_token():
    assert pause_after(0) == 0
    for tries, least in {1: 1, 2: 2, 5: 16, 5000: LONGEST_PAUSE}.items():
        assert least <= pause_after(tries) <= 1.25 * least
    assert 24 * 3600 / LONGEST_PAUSE < 1000
