"""A tournament goes on through outages, limits and lost threads."""

import pytest

from bot.domain.tournament.edition import Stage
from tests.chat.club import HOUR


@pytest.mark.parametrize("players", [1, 2])
async def test_a_start_that_cannot_be_kept_is_put_off(club, event, players):
    await event.create(players, starts="in 1 hour")
    await club.restart(down_for=5 * HOUR)
    await club.wait(1)
    assert event.said("takes two players" if players == 1 else "I was offline")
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
