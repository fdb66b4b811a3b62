"""A bank and a delay, as the players meet them."""

import pytest

from bot.matches.model.conditions import TimeControl
from tests.chat.club import labels, refusal


@pytest.fixture
async def timed(club, rolls):
    """Alice has 3-1 to play, with a minute and 12 seconds."""
    rolls(31, 42, 65)
    await club.start(clock="1m+12s", cube=False, length=7)
    await club.alice.click(club.last(), label="Start the clock")
    return club


@pytest.mark.parametrize(
    ("words", "delay", "bank"),
    [
        ("7 fast", 15, 7 * 60),
        ("clock:normal 1", 20, 4 * 60),
        ("single slow", 30, 8 * 60),
        ("14m+12s", 12, 14 * 60),
        ("clock: 1H + 30s", 30, 3600),
    ],
)
async def test_a_clock_is_a_pace_or_a_bank_and_a_delay(club, words, delay, bank):
    await club.alice.send(club.channel, f"!challenge {club.bob.mention} {words}")
    challenge = await club.core.matches.open_in(club.channel.id)
    assert challenge.conditions.time == TimeControl(delay, bank)
    assert "If your time runs out, you lose" in club.last().content


async def test_a_clock_that_cannot_be_is_refused(club):
    for options, reason in [
        ({"clock": "soon"}, "`14m+12s`"),
        ({"clock": "0m+12s"}, "1 minute to 24 hours"),
        ({"clock": "fast", "time_limit": "1h"}, "not both"),
        ({"clock": "fast", "format": "session"}, "no fixed length"),
    ]:
        assert reason in refusal(await club.alice.slash(club.channel, "challenge", **options))


async def test_the_clock_waits_for_the_challenger(club, rolls):
    rolls(13)
    await club.start(clock="1m+12s")
    assert club.pinged(club.last()) == [club.alice.id]
    await club.wait(240)
    await club.alice.click(club.last(), label="Start the clock")
    assert "⏱️ **Alice** 1:00 · **Bob** 1:00" in club.last().content
    assert "Start the clock" not in labels(club.last())


async def test_the_bank_runs_once_the_delay_is_spent_and_survives_a_restart(timed):
    await timed.wait(32)
    await timed.restart(down_for=20)
    await timed.take_turn()
    assert "⏱️ **Alice** 0:40 · **Bob** 1:00" in timed.last().content
    await timed.wait(10)
    await timed.take_turn()
    assert "⏱️ **Alice** 0:40 · **Bob** 1:00" in timed.last().content


async def test_a_waiting_player_is_pinged_in_time_and_an_empty_bank_loses(timed):
    await timed.take_turn()
    await timed.wait(40)
    assert timed.pinged(timed.last()) == [timed.bob.id]
    await timed.wait(31)
    assert (await timed.table()).is_open
    await timed.wait(3)
    assert "**Bob** ran out of time" in timed.last().content


async def test_after_a_short_outage_the_player_on_turn_is_told_that_time_runs(timed):
    await timed.restart(down_for=60)
    assert "make your move again" in timed.last().content
    assert timed.pinged(timed.last()) == [timed.alice.id]


async def test_after_a_long_outage_the_clock_waits_for_both_players(timed):
    await timed.restart(down_for=600)
    assert "paused until you are both here" in timed.last().content
    assert set(timed.pinged(timed.last())) == {timed.alice.id, timed.bob.id}
    await timed.wait(600)
    for member in (timed.bob, timed.alice):
        await member.click(timed.last(), label="Resume the clock")
    await timed.wait(75)
    assert "**Alice** ran out of time" in timed.last().content


async def test_the_banks_survive_a_pause_and_an_offer_to_resign(timed):
    await timed.wait(22)
    await timed.alice.slash(timed.channel, "resign", what="single")
    await timed.bob.click(timed.last(), label="Refuse")
    await timed.alice.slash(timed.channel, "pause")
    await timed.bob.click(timed.last(), label="Agree to pause")
    await timed.wait(600)
    for member in (timed.bob, timed.alice):
        await member.click(timed.last(), label="Resume the clock")
    assert "⏱️ **Alice** 0:50 · **Bob** 1:00" in timed.last().content
