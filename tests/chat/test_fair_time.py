"""A match clock runs only on a player who can know it, and can play."""

import discord
import pytest

from bot.chat.framework.interaction import InteractionContext
from tests.chat.club import labels


@pytest.fixture
async def accepted(club, rolls):
    """Alice has 3-1 to play, with a minute and 12 seconds, and the clock waits for her."""
    rolls(31, 42, 65)
    await club.start(clock="1m+12s", cube=False, length=7)
    return club


@pytest.fixture
async def timed(accepted):
    await accepted.alice.click(accepted.last(), label="Start the clock")
    return accepted


@pytest.mark.parametrize("label", ["Start the clock", "Resume the clock"])
async def test_a_player_who_waited_long_is_called_before_their_time_runs(accepted, label):
    club = accepted
    if label == "Resume the clock":
        await club.alice.click(club.last(), label="Start the clock")
        await club.alice.slash(club.channel, "pause")
        await club.bob.click(club.last(), label="Agree to pause")
        await club.bob.click(club.last(), label=label)
    await club.wait(50 * 60)
    await club.take_turn()
    assert club.pinged(club.last()) == [club.bob.id]
    await club.wait(240)
    await club.bob.click(club.last(), label=label)
    assert "⏱️ **Alice** 1:00 · **Bob** 1:00" in club.last().content
    await club.wait(75)
    assert "**Bob** ran out of time" in club.last().content


@pytest.mark.parametrize("down", [False, True], ids=["posts fail", "and the bot goes down"])
async def test_a_board_that_comes_very_late_starts_no_clock(timed, monkeypatch, down):
    async def refused(*_, **__):
        raise ConnectionError

    with monkeypatch.context() as trouble:
        trouble.setattr(discord.PartialMessageable, "send", refused)
        await timed.alice.send(timed.channel, "8/5 6/5")
        await (timed.bot.close() if down else timed.wait(600))
    await (timed.restart(down_for=600) if down else timed.wait(200))
    await timed.wait(100)
    assert "the clock waits for you both" in timed.last().content
    assert set(timed.pinged(timed.last())) == {timed.alice.id, timed.bob.id}


@pytest.mark.parametrize("fails", [False, True])
async def test_a_slow_answer_to_a_tap_costs_one_second_and_no_tap(timed, monkeypatch, fails):
    update = InteractionContext.update

    async def slow(ctx, post):
        timed.core.uptime.expect_wake_up(5)
        timed.wall.skipped += 5
        if fails:
            raise ConnectionError
        return await update(ctx, post)

    await timed.wait(22)
    with monkeypatch.context() as trouble:
        trouble.setattr(InteractionContext, "update", slow)
        await timed.alice.click(timed.last(), label="8/4")
    await timed.alice.click(timed.last(), label="Confirm")
    assert "⏱️ **Alice** 0:49 · **Bob** 1:00" in timed.last().content


async def test_in_a_time_scramble_no_ping_takes_the_board_away(timed):
    await timed.wait(68)
    await timed.take_turn()
    await timed.take_turn()
    board = timed.last()
    await timed.wait(12)
    assert timed.last().id == board.id


async def test_the_ping_keeps_a_play_that_was_never_confirmed(timed):
    await timed.take_turn()
    await timed.bob.click(timed.last(), label="13/7")
    await timed.wait(40)
    assert timed.pinged(timed.last()) == [timed.bob.id]
    assert labels(timed.last()) == ["Confirm", "Undo"]
