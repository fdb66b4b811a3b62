"""A match clock runs only on a player who can know it, and can play."""

from datetime import timedelta

import discord
import pytest

from bot.chat.framework.interaction import InteractionContext
from bot.matches.model.clock import TIME_TO_RETURN
from tests.chat.club import HOUR, labels, refusal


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
    assert "paused until you are both here" in timed.last().content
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


async def time_left(club):
    now = club.core.uptime.now(club.guild.id)
    return (await club.table()).clock.deadline(now) - now


async def test_an_unanswered_offer_to_resign_never_wins(timed):
    await timed.alice.slash(timed.channel, "resign", what="gammon")
    await timed.wait(75)
    assert "**Alice** ran out of time" in timed.last().content


async def test_refused_offers_gain_no_time_and_cost_the_other_none(timed):
    for what in ("single", "gammon"):
        offer = await timed.alice.slash(timed.channel, "resign", what=what)
        await timed.wait(25)
        await timed.bob.click(offer.response, label="Refuse")
    await timed.take_turn()
    assert "⏱️ **Alice** 0:22 · **Bob** 1:00" in timed.last().content


async def test_a_move_that_starts_the_clock_pings_whoever_was_ready(accepted):
    await accepted.wait(240)
    await accepted.take_turn()
    assert accepted.pinged(accepted.last()) == [accepted.bob.id]
    assert await time_left(accepted) == pytest.approx(72 + TIME_TO_RETURN)


async def test_nobody_else_can_take_the_movers_buttons_or_ping_them_without_end(timed):
    board, before = timed.last(), timed.count()
    for turn in range(3):
        for command in ("board", "pause", "decline"):
            await timed.bob.slash(timed.channel, command)
        await timed.bob.slash(timed.channel, "roll", always=turn % 2 == 0)
        copy = (await timed.carol.slash(timed.channel, "board")).response
        assert (copy.ephemeral, len(copy.attachments), labels(copy)) == (True, 1, [])
    public = [m for m in timed.channel.history()[before:] if not m.flags.ephemeral]
    assert [timed.pinged(message) for message in public] == [[timed.alice.id], []]
    assert await time_left(timed) == pytest.approx(72)
    assert (await timed.alice.click(board, label="8/4")).acknowledged


async def test_the_waiting_sides_stop_leaves_the_mover_their_board_and_their_taps(club, rolls):
    rolls(31)
    await club.start(format="session", time_limit="2m")
    await club.alice.click(club.last(), label="8/5")
    board = club.last()
    await club.wait(20)
    told = (await club.bob.slash(club.channel, "stop")).response
    assert ("stops the session" in told.content, labels(told)) == (True, [])
    assert await time_left(club) == pytest.approx(100)
    await club.alice.click(board, label="6/5")
    await club.alice.click(club.channel.history()[-2], label="Confirm")
    table = await club.table()
    assert (table.version, table.match.stopping) == (3, True)


@pytest.mark.parametrize("restart", [False, True])
async def test_an_offer_whose_answer_fails_is_posted_once_all_the_same(club, monkeypatch, restart):
    async def refused(*_, **__):
        raise ConnectionError

    await club.start()
    before = club.count()
    with monkeypatch.context() as trouble:
        trouble.setattr(InteractionContext, "reply", refused)
        trouble.setattr(discord.PartialMessageable, "send", refused)
        await club.bob.slash(club.channel, "pause")
    await (club.restart() if restart else club.wait(30))
    await club.wait(30)
    assert (club.count() - before, club.pinged(club.last())) == (1, [club.alice.id])
    await club.alice.click(club.last(), label="Agree to pause")
    assert (await club.table()).is_paused


async def test_a_deleted_board_is_back_at_once(timed):
    await timed.wait(20)
    board = timed.last()
    timed.env.backend.delete_message(timed.channel.id, board.id)
    await timed.env.settle()
    assert labels(timed.last()) == labels(board)
    assert timed.pinged(timed.last()) == [timed.alice.id]
    assert await time_left(timed) == pytest.approx(52)


async def test_a_move_during_shutdown_can_be_made_again_a_minute_later(timed, monkeypatch):
    async def move_meanwhile():
        monkeypatch.setattr(timed.core, "close", close)
        await timed.wait(10)
        told = refusal(await timed.alice.slash(timed.channel, "move", notation="8/4"))
        assert "Try again in a minute" in told
        await close()

    await timed.wait(70)
    close = timed.core.close
    monkeypatch.setattr(timed.core, "close", move_meanwhile)
    await timed.restart(down_for=5)
    await timed.wait(55)
    await timed.take_turn()


@pytest.mark.parametrize("terms", [{"time_limit": "2m"}, {"time_limit": "1h"}])
async def test_a_member_who_is_timed_out_does_not_run_out_of_time(club, rolls, terms):
    rolls(31)
    await club.start(**terms)
    member = club.env.backend.guilds[club.guild.id].members[club.alice.id]
    member.timed_out_until = (club.env.now() + timedelta(hours=3)).isoformat()
    for _ in range(2):
        await club.wait(HOUR)
    told = refusal(await club.bob.slash(club.channel, "claim"))
    assert "paused" in told or "away" in told


@pytest.mark.parametrize(
    ("terms", "lifted_after"),
    [({"clock": "1m+12s"}, 130), ({"time_limit": "2m"}, 118), ({"time_limit": "1h"}, HOUR - 2)],
)
async def test_nor_if_it_is_lifted_at_the_last_moment(club, rolls, terms, lifted_after):
    rolls(31, 42)
    await club.start(**terms)
    await club.take_turn()
    member = club.env.backend.guilds[club.guild.id].members[club.bob.id]
    member.timed_out_until = (club.env.now() + timedelta(hours=3)).isoformat()
    before = await time_left(club)
    await club.wait(lifted_after)
    member.timed_out_until = None
    await club.wait(30)
    assert await time_left(club) == pytest.approx(before)
    await club.take_turn()


async def test_a_slow_matchs_deleted_board_comes_back_too(club):
    await club.start()
    board = club.last()
    club.env.backend.delete_message(club.channel.id, board.id)
    await club.env.settle()
    assert labels(club.last()) == labels(board)
