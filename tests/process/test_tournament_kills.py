"""`python -m benchmarks tournament` does the same with many more kills."""

import random

import pytest

from tests.loopback.faults import RATE_LIMITED
from tests.loopback.knockout import Knockout
from tests.loopback.server import until


@pytest.mark.long
async def test_kills_in_a_round_lose_no_result_and_double_nothing(discord, tmp_path):
    cup = Knockout(discord, tmp_path, 4)
    await cup.play_through_kills(random.Random(1), range(3, 9))
    assert cup.problems() == []
    assert cup.kills >= 2


async def test_a_thread_that_was_opened_as_the_bot_died_is_used(discord, launch, tmp_path):
    cup = Knockout(discord, tmp_path, 2)
    bot = await launch().ready()
    await cup.fill()
    discord.faults.inject("open_thread", RATE_LIMITED, RATE_LIMITED)
    discord.rest.before_answering = lambda: cup.threads and bot.kill()
    await discord.slash(cup.channel, cup.host, "tournament start")
    await until(lambda: not bot.running)
    await launch().ready()
    await until(lambda: any(cup.said("**Ready**", thread) for thread in cup.threads))
    assert len(cup.threads) == 1
